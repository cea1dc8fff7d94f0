package play

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A fakeServer feeds a Controller the frames of a snake that goes where the test says.
type fakeServer struct {
	*model.Game
	controller *Controller
	snake      []game.Point // tail first
	now        time.Time
	delay      time.Duration
	connected  []string // the addresses
	events     []model.Event
	sent       string // keys as letters, and messages as JSON
}

func newFakeServer(r Request) *fakeServer {
	if r.Stated.Dialect.Keys == nil {
		r.Stated.Dialect = wire.DefaultDialect()
	}
	p := &fakeServer{now: time.Unix(1e9, 0), delay: 250 * time.Millisecond, snake: []game.Point{{Row: 10}, {Row: 10, Col: 1}, {Row: 10, Col: 2}}}
	r.Addr, r.Plain = "host:1", true
	p.controller = Start(r, p)
	p.Game = p.controller.Game()
	return p
}

func (p *fakeServer) Connect(to link.Target, _ []byte) { p.connected = append(p.connected, to.Addr) }

func (p *fakeServer) Send(b []byte) {
	if word := int32(binary.LittleEndian.Uint32(b)); word < 0 {
		p.sent += string(b[4:])
	} else if word <= unicode.MaxASCII {
		p.sent += string(word)
	}
}

func (p *fakeServer) turn(d game.Direction) { p.controller.Turn(d, p.now) }

func (p *fakeServer) frame() link.Event {
	f := wire.Frame{Cells: make([]int32, 20*30), Score: int32(10 * (len(p.snake) - 3)), Delay: 250}
	f.Cells[58] = wire.Food
	for _, at := range p.snake {
		f.Cells[at.Row*30+at.Col], f.HeadX, f.HeadY = 1, int32(at.Row), int32(at.Col)
	}
	return link.Event{Frame: f}
}

func (p *fakeServer) take(events ...link.Event) *fakeServer {
	p.events = append(p.events, p.controller.Receive(events, p.now)...)
	return p
}

func (p *fakeServer) start() *fakeServer { return p.take(p.frame()) }

func (p *fakeServer) hear(m wire.Message) *fakeServer { return p.take(link.Event{Message: m}) }

func (p *fakeServer) welcome() *fakeServer {
	return p.hear(wire.Welcome{Live: live.Version})
}

// move grows the snake by a cell for each arrow.
func (p *fakeServer) move(arrows string) *fakeServer {
	for _, arrow := range arrows {
		p.snake = append(p.snake, p.snake[len(p.snake)-1].Step(game.Direction(strings.IndexRune("^<v>", arrow))))
		p.now = p.now.Add(p.delay)
		p.take(p.frame())
	}
	return p
}

func TestClassicAutopilotSaysThatItIsAProgram(t *testing.T) {
	r := Request{Classic: true, Join: wire.Join{Bot: true}}
	r.Stated.Dialect.Keys = []wire.KeySet{{72, 75, 80, 77}}
	if got := string(r.Hello()); got != "SNKBM\x00\x00\x00" {
		t.Errorf("got %q", got)
	}
}

func TestHelloEndsWithTheRightKey(t *testing.T) {
	var r Request
	r.Stated.Dialect.Keys = []wire.KeySet{{72, 75, 80, 77}}
	if got := string(r.Hello()); got != "SNK1M\x00\x00\x00" {
		t.Errorf("got %q", got)
	}
	r.Classic = true
	if r.Hello() != nil {
		t.Errorf("with --classic: %q", r.Hello())
	}
	p := newFakeServer(r).start().welcome() // which it did not ask for
	p.turn(game.Down)
	if p.sent != "P" {
		t.Errorf("sent %q, want the stated key for down", p.sent)
	}
}

func (p *fakeServer) had(kind model.EventKind) bool {
	return slices.ContainsFunc(p.events, func(e model.Event) bool { return e.Kind == kind })
}

func TestLateWelcomeStartsAfresh(t *testing.T) {
	p := newFakeServer(Request{Join: wire.Join{Speed: wire.Fast}}).start().move(">>>>>>>")
	p.controller.Pause(p.now)
	before := p.had(model.OptionsIgnored)
	if after := p.move(">").had(model.OptionsIgnored); before || !after || p.sent != "" {
		t.Errorf("classic at 1.75 s: %t, at 2 s: %t; sent %q", before, after, p.sent)
	}
	p.welcome().turn(game.Down)
	if want := `{"type":"join","speed":"fast","live":true,"stay":true}`; p.sent != want || p.Elapsed != 0 || p.Visible() || !p.had(model.Restarted) {
		t.Errorf("sent %s after %v of play, want %s", p.sent, p.Elapsed, want)
	}
}

// joined plays the opening of a live game, whose snake has gone up to the top row.
func (p *fakeServer) joined(mode wire.Mode) *fakeServer {
	g, _ := game.New(game.Config{Rows: 20, Cols: 30, Delay: p.delay, MinDelay: p.delay}, 1)
	for g.Turn(0, game.Up); g.Snake(0).Head.Row > 0; {
		g.Step()
	}
	p.welcome().hear(wire.Joined{Mode: mode, Token: "secret"})
	return p.take(link.Event{Update: (&live.Update{Snapshot: g.AppendReplica(nil)}).Append(nil)[4:]})
}

func TestOutcomes(t *testing.T) {
	toTop := ">" + strings.Repeat("^", 10)
	crash := func(cause wire.Cause, row, col int) model.Outcome {
		return model.Outcome{Cause: cause, Crashed: true, Site: game.Point{Row: row, Col: col}}
	}
	for name, test := range map[string]struct {
		play func(*fakeServer)
		want model.Outcome
	}{
		"classic, straight on":     {func(p *fakeServer) { p.start().move(toTop) }, crash(wire.HitWall, -1, 3)},
		"classic, a turn too late": {func(p *fakeServer) { p.start().move(toTop).turn(game.Right) }, crash(wire.HitWall, -1, 3)},
		"classic, a fatal turn":    {func(p *fakeServer) { p.start().move(">^<").turn(game.Down) }, crash(wire.HitSelf, 10, 2)},
		"classic, in open country": {func(p *fakeServer) { p.start().move(">") }, model.Outcome{}},
		"classic, a full board": {func(p *fakeServer) {
			p.start().take(link.Event{Frame: wire.Frame{Cells: slices.Repeat([]int32{1}, 600)}})
		}, model.Outcome{Cause: wire.Won}},
		"told, through the edge": {func(p *fakeServer) {
			p.joined(wire.Wrap).hear(wire.Result{Cause: wire.HitSelf, Heading: int(game.Up)})
		}, crash(wire.HitSelf, 19, 8)},
		"told, and then cut off": {func(p *fakeServer) {
			p.joined(wire.Solo).hear(wire.Result{Cause: wire.Won}).take(link.Event{End: true, Err: errors.New("reset")})
		}, model.Outcome{Cause: wire.Won}},
		"told nonsense":       {func(p *fakeServer) { p.joined(wire.Solo).hear(wire.Result{Cause: wire.HitWall, Heading: 256}) }, model.Outcome{Cause: wire.HitWall}},
		"goodbye at the wall": {func(p *fakeServer) { p.joined(wire.Solo).hear(wire.Goodbye{Text: "why"}) }, model.Outcome{Goodbye: "why"}},
	} {
		p := newFakeServer(Request{})
		test.play(p)
		p.take(link.Event{End: true})
		if p.Outcome != test.want || p.Stage != model.Over {
			t.Errorf("%s: got %+v, want %+v", name, p.Outcome, test.want)
		}
	}
}

func TestMapThatChangesEndsTheGame(t *testing.T) {
	p := newFakeServer(Request{}).start().take(link.Event{Frame: wire.Frame{Cells: make([]int32, 25)}})
	if err := p.Outcome.Err; err == nil || err.Error() != "the server's map changed from 600 cells to 25" {
		t.Errorf("got %v", err)
	}
}

func TestClassicGameThatWrapsIsNoSoloGame(t *testing.T) {
	p := newFakeServer(Request{}).start().move(">" + strings.Repeat("^", 10))
	before := p.Joined.Mode
	p.snake = append(p.snake, game.Point{Row: 19, Col: 3})
	p.take(p.frame())
	if before != wire.Solo || p.Joined.Mode != wire.Wrap {
		t.Errorf("the mode went from %s to %s", before, p.Joined.Mode)
	}
}

func TestNothingIsSentAfterTheEnd(t *testing.T) {
	p := newFakeServer(Request{Join: wire.Join{Bot: true}}).start()
	p.snake = append(p.snake, game.Point{Row: 10, Col: 3})
	p.take(p.frame(), link.Event{End: true, Err: errors.New("lost")})
	if p.sent != "" {
		t.Errorf("the autopilot sent %q", p.sent)
	}
}

func TestAutopilotLeavesTheFirstMoveAloneAndIgnoresKeys(t *testing.T) {
	p := newFakeServer(Request{Join: wire.Join{Bot: true}})
	p.snake = []game.Point{{Row: 10, Col: 26}, {Row: 10, Col: 27}, {Row: 10, Col: 28}}
	p.start().turn(game.Up)
	if before := p.sent; before != "" || len(p.move(">").sent) != 1 {
		t.Errorf("sent %q at rest and %q at the wall", before, p.sent)
	}
}

// A deadline that stayed in the past would make a caller spin.
func TestNoDeadlineOutlivesItsTick(t *testing.T) {
	for _, r := range []Request{{}, {Classic: true}, {Watch: true}} {
		p := newFakeServer(r).start()
		later := p.now.Add(time.Second)
		p.controller.Tick(later)
		if !p.controller.Deadline().IsZero() {
			t.Errorf("%+v: a tick is still due at %v", r, p.controller.Deadline())
		}
	}
}

func TestAutopilotWaitsForItsTurnToShow(t *testing.T) {
	p := newFakeServer(Request{Join: wire.Join{Bot: true}})
	p.snake = []game.Point{{Row: 10, Col: 26}, {Row: 10, Col: 27}, {Row: 10, Col: 28}}
	p.start().move(">").hear(wire.Pause{}).hear(wire.Pause{})
	if len(p.sent) != 1 {
		t.Errorf("sent %q at the wall", p.sent)
	}
}
