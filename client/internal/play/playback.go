package play

import (
	"errors"
	"io"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/classic"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/play/replay"
	"netsnake/game/i18n"
	"netsnake/wire"
)

const (
	// openWork bounds what Open plays, both before the first board and after it. Work is
	// counted in cells: those of the board and of all snakes, for each entry.
	openWork = 1 << 21

	// byteWork is what a byte of an update counts for, since each may be an event.
	byteWork = 8

	// leastWork is what an entry costs on however small a board.
	leastWork = 1000

	// classicWork is what a cell counts for on a classic server, whose frames take that much more guesswork.
	classicWork = 8

	// maxStepEntries keeps one step short, in a file that has no ticks.
	maxStepEntries = 32
)

// ErrCutShort is why a recording that has no last entry stops.
var ErrCutShort = errors.New("it was cut short, so it stops before the game did")

var (
	errNoFirstBoard = i18n.Errorf("%w: its first board never comes", replay.ErrDamaged)
	errBadFrame     = i18n.Errorf("%w: an entry of kind %d cannot be read", replay.ErrDamaged, replay.Frame)
	errLateWelcome  = i18n.Errorf("%w: it starts again in the middle", replay.ErrDamaged)
)

// A Replay is a recording that has a game in it. Only playing it through shows how long it
// is, and that can take minutes. So it is measured a piece at a time, while it is being watched.
type Replay struct {
	replay.Recording

	// These are of the part that has been measured.
	Steps    int
	Length   time.Duration
	LastLife time.Duration // when the player was last given a snake, in a room where it stayed for several

	measured *Playback // at the end of that part
}

// Open measures the start of a recording, which is all of a short one.
func Open(recording replay.Recording) (*Replay, error) {
	r := &Replay{Recording: recording}
	r.measured = r.Play()
	r.Measure(openWork)
	switch err := r.measured.Err; {
	case errors.Is(err, replay.ErrDamaged):
		return nil, err
	case !r.measured.Game().Started:
		return nil, errors.New("it has no game in it")
	}
	return r, nil
}

// Measure measures some more: see Playback.Work.
func (r *Replay) Measure(work int64) {
	p := r.measured
	for start := p.Work; p.Work-start < work && !p.Done; {
		seats := p.Game().Room.Seats
		p.Step()
		if p.Game().Room.Seats > seats {
			r.LastLife = p.Time
		}
	}
	r.Steps, r.Length = p.Steps, p.Time
}

// Measured reports whether all of it has been.
func (r *Replay) Measured() bool { return r.measured.Done }

// End measures all the rest, and returns a Playback that is at the end.
func (r *Replay) End() *Playback {
	for !r.Measured() {
		r.Measure(openWork)
	}
	return r.measured
}

// A Playback gives a recording's entries to a Controller, as a link once did.
//
// It runs on the game's own clock, where each tick takes the game's delay. So a
// pause takes no time, and nor does a slow or lost link. Nothing is predicted.
type Playback struct {
	Steps  int           // how many times Step has moved on
	Time   time.Duration // how far into the game it is
	Work   int64         // how many cells it has handled, by which a caller can share out a long seek
	Events []model.Event // what happened in the latest step
	Done   bool          // the last step has been made
	Err    error         // why it has stopped before the game did, if it has

	controller *Controller
	entries    *replay.Reader

	// These are for a recording in which frames follow a welcome: see classic.ApplyRecorded.
	dialect *wire.Dialect
	frame   wire.Frame
}

// silentConn is a Conn to nowhere.
type silentConn struct{}

func (silentConn) Connect(link.Target, []byte) {}
func (silentConn) Send([]byte)                 {}

// Play returns a Playback that is at the first board.
func (r *Replay) Play() *Playback {
	request := Request{Watch: r.Watched, recorded: true}
	stated := &request.Stated
	stated.Dialect = wire.DefaultDialect()
	stated.Dialect.Rows, stated.HasRows = r.Rows, r.Rows != 0
	stated.Dialect.Cols, stated.HasCols = r.Cols, r.Cols != 0
	if r.Transpose != nil {
		stated.Dialect.Transpose, stated.HasTranspose = *r.Transpose, true
	}
	p := &Playback{controller: Start(request, silentConn{}), entries: r.Reader()}
	for !p.Done && !p.Game().Started {
		p.next()
	}
	p.Time = 0
	return p
}

// Game returns the model, which the caller must not change.
func (p *Playback) Game() *model.Game { return p.controller.Game() }

// ReachedPodium is Controller.ReachedPodium.
func (p *Playback) ReachedPodium() bool { return p.controller.ReachedPodium() }

// StepTime returns how long the board stays as it is before the next step.
func (p *Playback) StepTime() time.Duration {
	return min(max(p.Game().Delay, time.Millisecond), wire.MaxDelay)
}

// Step plays one tick, or after the last one how the game ended. It reports false if there was nothing left.
func (p *Playback) Step() bool {
	if p.Done {
		return false
	}
	p.Events = p.Events[:0]
	for range maxStepEntries {
		if ticked := p.next(); ticked || p.Done {
			break
		}
	}
	p.Steps++
	return true
}

// next plays one entry, and reports whether that was a tick.
func (p *Playback) next() (ticked bool) {
	e, err := p.entries.Next()
	g := p.Game()
	p.Work += int64(max(p.entryWork()+byteWork*len(e.Event.Update), leastWork))
	_, isWelcome := e.Event.Message.(wire.Welcome)
	switch {
	case errors.Is(err, io.EOF):
		p.Err = ErrCutShort
	case err != nil:
		p.Err = err
	case !g.Started && p.Work > openWork:
		p.Err = errNoFirstBoard
	case isWelcome && g.Started && !g.Welcomed: // it would clear the board
		p.Err = errLateWelcome
	default:
		p.apply(e)
	}
	if p.Err != nil {
		g.End(p.Err)
	}
	p.Done = g.Stage == model.Over
	return e.Tick
}

func (p *Playback) apply(e replay.Entry) {
	if e.Tick {
		p.Time += p.StepTime()
	}
	c, now := p.controller, time.Unix(0, 0).Add(p.Time)
	welcome, isWelcome := e.Event.Message.(wire.Welcome)
	_, isCountdown := e.Event.Message.(wire.Countdown)
	switch {
	case e.Kind == replay.Left:
		c.Leave()
	case e.Kind == replay.Ended: // and no entry has said how, so the client gave up on the link
		c.game.End(replay.ErrLinkLost)
	case isWelcome && !c.game.Welcomed && welcome.Live == 0:
		p.dialect, c.game.Welcomed = &welcome.Dialect, true
	case p.dialect != nil:
		p.applyWithFrames(e)
	case e.Kind == replay.Turn:
		c.Turn(e.Turn, now)
	case !isCountdown: // which would start the prediction
		p.Events = append(p.Events, c.Receive([]link.Event{e.Event}, now)...)
	}
}

// applyWithFrames is apply for a recording in which frames follow a welcome. No game is played that way, so it has no protocol.
func (p *Playback) applyWithFrames(e replay.Entry) {
	g, d := p.Game(), *p.dialect
	switch countdown, isCountdown := e.Event.Message.(wire.Countdown); {
	case e.Event.End && g.Started && g.Outcome.Explained(): // at most the closing word was lost
		g.End(nil)
	case e.Event.End:
		g.End(e.Event.Err)
	case isCountdown && g.Running():
		g.Stage, g.Countdown = model.Ready, countdown.Count
	case e.Kind != replay.Frame:
		g.Hear(e.Event.Message)
	case d.Validate() != nil || len(e.Event.Frame.Cells) != d.Rows*d.Cols:
		p.Err = errBadFrame
	default:
		classic.ApplyRecorded(g, d, p.frame, e.Event.Frame)
		p.frame = e.Event.Frame
	}
	p.Events = append(p.Events, g.TakeEvents()...)
}

func (p *Playback) entryWork() int {
	g := p.Game()
	if !g.Welcomed {
		return classicWork * len(g.Board.Tiles)
	}
	n := len(g.Board.Tiles) + g.Own.Length
	if world := g.Room.World; world != nil {
		for _, rival := range world.Rivals {
			n += rival.Length
		}
	}
	return n
}

// Recording returns the game so far. It is not ok unless the game is being recorded, and a board has come.
func (c *Controller) Recording(now time.Time) (_ replay.Recording, ok bool) {
	g, stated := &c.game, c.request.Stated
	if c.recorder == nil || !g.Started {
		return replay.Recording{}, false
	}
	life := g.OwnLife()
	info := replay.Info{Date: now.UTC().Truncate(time.Second), Mode: g.Joined.Mode, Speed: g.Joined.Speed, Level: g.Joined.Level, Watched: g.Spectator}
	info.Score, info.Seconds = life.Score, int(life.Elapsed/time.Second)
	if stated.HasRows {
		info.Rows = stated.Dialect.Rows
	}
	if stated.HasCols {
		info.Cols = stated.Dialect.Cols
	}
	if stated.HasTranspose {
		info.Transpose = &stated.Dialect.Transpose
	}
	if g.Stage == model.Over && !g.Outcome.Left {
		return c.recorder.Recording(info, replay.Ended), true
	}
	return c.recorder.Recording(info, replay.Left), true
}
