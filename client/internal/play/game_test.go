package play

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/link"
	"netsnake/game"
	"netsnake/wire"
)

// A table feeds a Game the frames of a snake that goes where the test says.
type table struct {
	*Game
	snake []game.Point // tail first
	now   time.Time
	delay time.Duration
	sent  string // keys as letters, and messages as JSON
}

func newTable(r Request) *table {
	if r.Stated.Dialect.Keys == nil {
		r.Stated.Dialect = wire.DefaultDialect()
	}
	p := &table{now: time.Unix(1e9, 0), delay: 250 * time.Millisecond, snake: []game.Point{{Row: 10}, {Row: 10, Col: 1}, {Row: 10, Col: 2}}}
	p.Game = New(r, func(b []byte) {
		if len(b) == 4 {
			p.sent += string(b[:1])
		} else {
			p.sent += string(b[4:])
		}
	})
	return p
}

func (p *table) frame() link.Event {
	f := wire.Frame{Cells: make([]int32, 20*30), Score: int32(10 * (len(p.snake) - 3)), Delay: 250}
	f.Cells[58] = wire.Food
	for _, at := range p.snake {
		f.Cells[at.Row*30+at.Col], f.HeadX, f.HeadY = 1, int32(at.Row), int32(at.Col)
	}
	return link.Event{Frame: f}
}

func (p *table) take(events ...link.Event) *table {
	p.Take(events, p.now)
	return p
}

func (p *table) start() *table { return p.take(p.frame()) }

func (p *table) hear(m wire.Message) *table { return p.take(link.Event{Message: m}) }

func (p *table) welcome() *table { return p.hear(wire.Welcome{Dialect: wire.DefaultDialect()}) }

// move grows the snake by a cell for each arrow.
func (p *table) move(arrows string) *table {
	for _, arrow := range arrows {
		p.snake = append(p.snake, p.snake[len(p.snake)-1].Step(game.Direction(strings.IndexRune("^<v>", arrow))))
		p.now = p.now.Add(p.delay)
		p.take(p.frame())
	}
	return p
}

func TestHelloEndsWithTheRightKey(t *testing.T) {
	var r Request
	r.Stated.Dialect.Keys = []wire.KeySet{{72, 75, 80, 77}}
	if got := string(r.Hello()); got != "SNK1M\x00\x00\x00" {
		t.Errorf("got %q", got)
	}
	if r.Classic = true; r.Hello() != nil {
		t.Errorf("with --classic: %q", r.Hello())
	}
	p := newTable(r).start().welcome() // which it did not ask for
	if p.Turn(game.Down); p.sent != "P" {
		t.Errorf("sent %q, want the stated key for down", p.sent)
	}
}

func TestLateWelcomeStartsAfreshWithTheServersKeys(t *testing.T) {
	p := newTable(Request{Join: wire.Join{Speed: wire.Fast}}).start().move(">>>>>>>")
	p.Pause()
	if before, after := p.Classic(p.now), p.move(">").Classic(p.now); before || !after || p.sent != "" {
		t.Errorf("classic at 1.75 s: %t, at 2 s: %t; sent %q", before, after, p.sent)
	}
	dialect := wire.DefaultDialect()
	dialect.Keys = []wire.KeySet{{'i', 'j', 'k', 'l'}}
	p.hear(wire.Welcome{Dialect: dialect}).Turn(game.Down)
	p.start().welcome().Turn(game.Up)
	if want := `{"type":"join","speed":"fast"}i`; p.sent != want || p.Elapsed != 0 || p.Classic(p.now.Add(time.Hour)) {
		t.Errorf("sent %s after %v of play, want %s", p.sent, p.Elapsed, want)
	}
}

func TestQuickTurnsGoAtOnceAndAPauseStopsThemAndTheClock(t *testing.T) {
	p := newTable(Request{}).welcome().start().move(">")
	p.sent = ""
	p.Turn(game.Up)
	p.Turn(game.Left)
	p.Pause()
	p.Turn(game.Down)
	if p.move("^").hear(wire.Countdown{Count: 1}); p.Stage != Paused || p.PauseConfirmed { // both were on their way
		t.Errorf("stage %d, confirmed %t", p.Stage, p.PauseConfirmed)
	}
	if p.hear(wire.Pause{Paused: true}); !p.PauseConfirmed {
		t.Error("the server's answer was missed")
	}
	p.now = p.now.Add(time.Minute)
	p.Resume()
	p.hear(wire.Countdown{Count: 3}).Turn(game.Right)
	const want = `wa{"type":"pause","paused":true}{"type":"pause","paused":false}d`
	if p.move(">"); p.sent != want || p.Elapsed != 750*time.Millisecond || p.Stage != Moving {
		t.Errorf("sent %s, with %v played and stage %d", p.sent, p.Elapsed, p.Stage)
	}
}

func TestOutcomes(t *testing.T) {
	toTop := ">" + strings.Repeat("^", 10)
	crash := func(cause wire.Cause, row, col int) Outcome {
		return Outcome{Cause: cause, Crashed: true, Site: game.Point{Row: row, Col: col}}
	}
	for name, test := range map[string]struct {
		play func(*table)
		want Outcome
	}{
		"classic, straight on":     {func(p *table) { p.start().move(toTop) }, crash(wire.HitWall, -1, 3)},
		"classic, a turn too late": {func(p *table) { p.start().move(toTop).Turn(game.Right) }, crash(wire.HitWall, -1, 3)},
		"classic, a fatal turn":    {func(p *table) { p.start().move(">^<").Turn(game.Down) }, crash(wire.HitSelf, 10, 2)},
		"classic, in open country": {func(p *table) { p.start().move(">") }, Outcome{}},
		"classic, a full board": {func(p *table) {
			p.start().take(link.Event{Frame: wire.Frame{Cells: slices.Repeat([]int32{1}, 600)}})
		}, Outcome{Cause: wire.Won}},
		"told, through the edge": {func(p *table) {
			p.welcome().hear(wire.Joined{Mode: wire.Wrap}).start().move(toTop).hear(wire.Result{Cause: wire.HitSelf, Heading: int(game.Up)})
		}, crash(wire.HitSelf, 19, 3)},
		"told, and then cut off": {func(p *table) {
			p.welcome().start().hear(wire.Result{Cause: wire.Won}).take(link.Event{End: true, Err: errors.New("reset")})
		}, Outcome{Cause: wire.Won}},
		"told nonsense":       {func(p *table) { p.welcome().start().hear(wire.Result{Cause: wire.HitWall, Heading: 256}) }, Outcome{Cause: wire.HitWall}},
		"goodbye at the wall": {func(p *table) { p.welcome().start().move(toTop).hear(wire.Goodbye{Text: "why"}) }, Outcome{Goodbye: "why"}},
	} {
		p := newTable(Request{})
		test.play(p)
		if p.take(link.Event{End: true}); p.Outcome != test.want || p.Stage != Over {
			t.Errorf("%s: got %+v, want %+v", name, p.Outcome, test.want)
		}
	}
}

func TestWelcomeThatDoesNotHold(t *testing.T) {
	small := wire.DefaultDialect()
	small.Rows = 5
	for want, dialect := range map[string]wire.Dialect{
		"the server's dialect is unusable: a map of 0x0: each side must be 5 to 128": {},
		"the server's map has 600 cells, and not the 5x30 that it announced":         small,
	} {
		if p := newTable(Request{}).hear(wire.Welcome{Dialect: dialect}).start(); p.Stage != Over || p.Outcome.Err.Error() != want {
			t.Errorf("got %v, want %s", p.Outcome.Err, want)
		}
	}
}

func TestMapThatChangesEndsTheGame(t *testing.T) {
	p := newTable(Request{}).welcome().start().welcome().take(link.Event{Frame: wire.Frame{Cells: make([]int32, 25)}})
	if err := p.Outcome.Err; err == nil || err.Error() != "the server's map changed from 600 cells to 25" {
		t.Errorf("got %v", err)
	}
}

func TestClassicGameThatWrapsIsNoSoloGame(t *testing.T) {
	p := newTable(Request{}).start().move(">" + strings.Repeat("^", 10))
	before := p.Kind.Mode
	p.snake = append(p.snake, game.Point{Row: 19, Col: 3})
	if p.take(p.frame()); before != wire.Solo || p.Kind.Mode != wire.Wrap {
		t.Errorf("the mode went from %s to %s", before, p.Kind.Mode)
	}
}

func TestNothingIsSentAfterTheEnd(t *testing.T) {
	p := newTable(Request{Join: wire.Join{Bot: true}}).start()
	p.snake = append(p.snake, game.Point{Row: 10, Col: 3})
	if p.take(p.frame(), link.Event{End: true, Err: errors.New("lost")}); p.sent != "" {
		t.Errorf("the autopilot sent %q", p.sent)
	}
}

func TestAutopilotLeavesTheFirstMoveAloneAndIgnoresKeys(t *testing.T) {
	p := newTable(Request{Join: wire.Join{Bot: true}})
	p.snake = []game.Point{{Row: 10, Col: 26}, {Row: 10, Col: 27}, {Row: 10, Col: 28}}
	p.start().Turn(game.Up)
	if before := p.sent; before != "" || len(p.move(">").sent) != 1 {
		t.Errorf("sent %q at rest and %q at the wall", before, p.sent)
	}
}
