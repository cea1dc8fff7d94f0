package scene

import (
	"strings"
	"testing"
	"time"

	"netsnake/game"
	"netsnake/wire"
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
			var got strings.Builder
			p := newPlay(t, 20, 30, func(code int32) { got.WriteRune(code) })
			for _, c := range test.script {
				if d := strings.IndexRune("wasd", c); d >= 0 {
					p.Turn(game.Direction(d))
				} else {
					got.WriteRune(c)
					p.move(string(c))
				}
			}
			if got.String() != test.want {
				t.Errorf("%s gives %s, want %s", test.script, &got, test.want)
			}
		})
	}
}

func TestHeldUpFramesDoNotHurryTheSecondTurn(t *testing.T) {
	var sent []rune
	p := newPlay(t, 20, 30, func(code int32) { sent = append(sent, code) })
	p.move(">")
	p.Turn(game.Up)
	p.Turn(game.Left)
	p.move(">")
	p.delay = 100 * time.Microsecond
	if p.move(">>>>>"); string(sent) != "w" {
		t.Errorf("after a burst of old frames, sent %q, want w", string(sent))
	}
	if p.move("^"); string(sent) != "wa" {
		t.Errorf("after the turn showed, sent %q, want wa", string(sent))
	}
}

func TestStatedKeysAreSent(t *testing.T) {
	var sent int32
	p := newPlay(t, 20, 30, func(code int32) { sent = code }, wire.KeySet{72, 75, 80, 77})
	if p.Turn(game.Down); sent != 80 {
		t.Errorf("sent %d, want 80", sent)
	}
}

func TestNothingIsSentAfterTheEnd(t *testing.T) {
	p := newPlay(t, 20, 30, func(code int32) { t.Errorf("sent %d", code) })
	if p.Again() {
		t.Error("a new game can start in the middle of this one")
	}
	p.End(nil)
	p.Turn(game.Up)
	if first, second := p.Again(), p.Again(); !first || second {
		t.Errorf("Again returned %t and then %t, want one new game", first, second)
	}
}
