package play

import (
	"strings"
	"testing"
	"time"

	"netsnake/game"
)

// In a script, a letter is a key press, and an arrow is a frame in which the
// snake has moved that way. The result has the arrows, and the keys as they are sent.
func TestSteering(t *testing.T) {
	for name, test := range map[string]struct{ script, want string }{
		"one turn goes at once":                {">w^", ">w^"},
		"a second waits for the first":         {">wa^<", ">w^a<"},
		"even if a frame was on its way":       {">wa>^<", ">w>^a<"},
		"but only for three frames":            {">wa>>>>", ">w>>>a>"},
		"a reversal or a repeat is not sent":   {">ad>", ">>"},
		"nor is one of a queued turn":          {">wsw^^", ">w^^"},
		"at most three are queued":             {">wdwdwdwd^>^^", ">w^d>w^^"},
		"the heading is taken from the frames": {">vws>>", ">v>>"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newFakeServer(Request{}).start()
			for _, c := range test.script {
				if d := strings.IndexRune("wasd", c); d >= 0 {
					p.turn(game.Direction(d))
				} else {
					p.sent += string(c)
					p.move(string(c))
				}
			}
			if p.sent != test.want {
				t.Errorf("%s gives %s, want %s", test.script, p.sent, test.want)
			}
		})
	}
}

func TestHeldUpFramesDoNotHurryTheSecondTurn(t *testing.T) {
	p := newFakeServer(Request{}).start()
	p.move(">")
	p.turn(game.Up)
	p.turn(game.Left)
	p.move(">")
	p.delay = 100 * time.Microsecond
	p.move(">>>>>")
	if p.sent != "w" {
		t.Errorf("after a burst of old frames, sent %q, want w", p.sent)
	}
	p.move("^")
	if p.sent != "wa" {
		t.Errorf("after the turn showed, sent %q, want wa", p.sent)
	}
}
