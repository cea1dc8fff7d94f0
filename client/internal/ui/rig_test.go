package ui

import (
	"fmt"
	"strings"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/hosting"
	"netsnake/client/internal/link"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
)

// A rig is a Client's host, server, player and clock.
type rig struct {
	*Client
	screen screen.Screen
	clock  time.Time
	calls  []string
	disk   saved.State
	server hosting.Status // the one that the player may host

	dialect wire.Dialect
	snake   []game.Point // tail first
	delay   int32

	glides bool // or else each screen shows moves as they end
}

// rigLanguage is that of new rigs, if it is set. Only inLanguage sets it, and no parallel test may call that.
var rigLanguage text.Language

func inLanguage(lang text.Language, scene func() *rig) *rig {
	rigLanguage = lang
	defer func() { rigLanguage = "" }()
	r := scene()
	r.screen.Traits = koreanTerminal
	return r
}

func newRig(setup Setup, loaded saved.Report) *rig {
	r := &rig{clock: time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC), disk: loaded.State, dialect: wire.DefaultDialect(), delay: 300}
	r.screen = screen.Screen{Format: screen.Format{Traits: screen.Traits{Depth: screen.Colors256}, Width: 80, Height: 24}}
	setup.Request.Stated.Dialect, setup.CanSuspend = r.dialect, true
	if rigLanguage != "" {
		setup.Language = text.Choice{Locale: rigLanguage, Traits: koreanTerminal}
	}
	r.Client = New(r, setup, loaded, r.clock)
	r.Resize(r.screen.Format)
	return r
}

func (r *rig) Connect(addr string, _ []byte)         { r.calls = append(r.calls, "connect:"+addr) }
func (r *rig) FetchRooms(addr string, _ []byte)      { r.calls = append(r.calls, "rooms:"+addr) }
func (r *rig) ConnectLevel(l *level.Level, _ []byte) { r.calls = append(r.calls, "level:"+l.Name) }
func (r *rig) Send(b []byte) {
	if len(b) > 4 {
		b = b[4:] // a message's JSON
	}
	r.calls = append(r.calls, strings.TrimRight(string(b), "\x00"))
}
func (r *rig) Browse() { r.calls = append(r.calls, "browse") }
func (r *rig) StartHosting(name string) error {
	r.calls = append(r.calls, "host:"+name)
	return nil
}
func (r *rig) StopHosting()             { r.calls = append(r.calls, "stop") }
func (r *rig) Hosting() hosting.Status  { return r.server }
func (r *rig) Leave()                   { r.calls = append(r.calls, "leave") }
func (r *rig) Suspend()                 { r.calls = append(r.calls, "suspend") }
func (r *rig) Save(change saved.Change) { change(&r.disk) }
func (r *rig) Play(e audio.Effect) {
	r.calls = append(r.calls, [...]string{audio.Beep: "beep", audio.Eat: "eat", audio.Lose: "lose", audio.Win: "win"}[e])
}

// asked returns what the host has been asked for since the last time.
func (r *rig) asked() string {
	defer func() { r.calls = nil }()
	return strings.Join(r.calls, " ")
}

var keyNames = map[string]key.Key{
	"Up": key.Up, "Left": key.Left, "Down": key.Down, "Right": key.Right, "Space": ' ',
	"Enter": key.Enter, "Esc": key.Escape, "Backspace": key.Backspace, "Ctrl-U": key.Clear, "Ctrl-Z": key.Suspend, "Ctrl-C": key.Interrupt,
}

// do follows a script, and draws after each step as the app does. A step is a
// key's name, a time to wait, a size such as 40x12, arrows for the snake to
// follow and eat along, one of the words below, or else text to type.
func (r *rig) do(script string) *rig {
	for step := range strings.FieldsSeq(script) {
		var width, height int
		_, notSize := fmt.Sscanf(step, "%dx%d", &width, &height)
		switch wait, notTime := time.ParseDuration(step); {
		case keyNames[step] != key.None:
			r.Press(keyNames[step], r.clock)
		case notTime == nil:
			r.wait(wait)
		case notSize == nil:
			r.screen.Width, r.screen.Height = width, height
		case strings.Trim(step, "^<v>") == "":
			r.move(step)
		case step == "classic": // the first frame
			r.begin()
		case step == "solo" || step == "wrap": // all of the opening that netsnaked sends
			r.begin()
			r.hear(wire.Welcome{Dialect: r.dialect}, wire.Joined{Mode: wire.Mode(step), Speed: wire.Normal})
			r.begin()
			r.hear(wire.Countdown{Count: 3})
		case step == "over":
			r.end(nil)
		default:
			for _, char := range step {
				r.Press(key.Key(char), r.clock)
			}
		}
		r.text()
	}
	return r
}

// wait ticks only when the Client has asked for it.
func (r *rig) wait(d time.Duration) {
	r.clock = r.clock.Add(d)
	for due := r.Deadline(); !due.IsZero() && !due.After(r.clock); due = r.Deadline() {
		r.Tick(due)
	}
}

func (r *rig) hear(messages ...wire.Message) *rig {
	for _, m := range messages {
		r.Receive([]link.Event{{Message: m}}, r.clock)
	}
	return r
}

func (r *rig) end(err error) *rig {
	r.Receive([]link.Event{{End: true, Err: err}}, r.clock)
	return r
}

func (r *rig) begin() {
	row := r.dialect.Rows / 2
	r.snake = []game.Point{{Row: row}, {Row: row, Col: 1}, {Row: row, Col: 2}}
	r.frame()
}

func (r *rig) move(arrows string) {
	for _, arrow := range arrows {
		r.wait(300 * time.Millisecond)
		r.snake = append(r.snake, r.snake[len(r.snake)-1].Step(game.Direction(strings.IndexRune("^<v>", arrow))))
		r.frame()
	}
}

func (r *rig) frame() {
	cols, meals := r.dialect.Cols, len(r.snake)-3
	f := wire.Frame{Cells: make([]int32, r.dialect.Rows*cols), Score: int32(10 * meals), Delay: r.delay, Ate: meals > 0}
	f.Cells[2*cols-2] = wire.Food
	for _, at := range r.snake {
		f.Cells[at.Row*cols+at.Col], f.HeadX, f.HeadY = 1, int32(at.Row), int32(at.Col)
	}
	r.Receive([]link.Event{{Frame: f}}, r.clock)
}

func (r *rig) text() string {
	r.Resize(r.screen.Format)
	if p, inGame := r.page.(*gamePage); inGame && !r.glides {
		p.glide = glide{}
	}
	r.screen.Reset(r.screen.Format)
	r.Draw(&r.screen)
	return r.screen.String()
}

func fresh() *rig { return newRig(Setup{}, saved.Report{}) }

// seasoned returns a rig whose player has played before.
func seasoned() *rig {
	return newRig(Setup{}, saved.Report{State: saved.State{
		Recent: []string{"snake.example:7625", "[2001:db8::7]:9000"},
		Bests: []saved.Best{
			{Kind: saved.Kind{Mode: wire.Solo, Speed: "normal", Rows: 20, Cols: 30}, Score: 90, Date: "2026-12-24"},
			{Kind: saved.Kind{Mode: wire.Wrap, Speed: "150ms", Rows: 128, Cols: 128}, Score: 1230, Date: "2026-11-01"},
		},
	}})
}
