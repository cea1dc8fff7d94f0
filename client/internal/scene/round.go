package scene

import (
	"fmt"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/sound"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

const (
	// revealWait keeps the game that connecting starts from flashing up, when a
	// welcome is about to replace it.
	revealWait = 200 * time.Millisecond

	// burstPhase is each half of the effect round a meal.
	burstPhase = 180 * time.Millisecond

	// lagLimit is how late a frame may be before the player is told. A packet that
	// is lost once or twice takes less to send again.
	lagLimit = 1500 * time.Millisecond

	// suspendWait bounds the wait for a server to confirm a pause before Ctrl-Z takes effect.
	suspendWait = time.Second

	// A spectator who wants another game asks this often, and for this long.
	rewatchEvery, rewatchLimit = time.Second, 2 * time.Minute

	// originalDelay is the first delay at the normal speed, unless a server has a pace of its own.
	originalDelay = 300 * time.Millisecond

	// sharedDelay is the same for a duel or an arena.
	sharedDelay = 150 * time.Millisecond
)

// A round is one game, from connecting to its result.
type round struct {
	*Client
	addr     string
	request  play.Request
	origin   page // where the player came from
	launched bool // by the command line, so that a failure to start ends the program
	game     *play.Game

	heardAt   time.Time // when the server last sent anything, or a pause ended
	explained bool      // that the server is classic
	burst     view.Burst
	burstAt   time.Time
	suspendBy time.Time // set while Ctrl-Z waits for the pause
	held      heldKey

	rewatchUntil time.Time // when a spectator stops asking for another game

	endedAt time.Time
	best    int // before this game; set when it ends
}

// newRequest returns the request for a game at addr, under the options in force.
func (c *Client) newRequest(addr string, watch bool) play.Request {
	request, flagged := c.setup.Request, c.setup.Request.Mode
	request.Name, request.Mode, request.Speed = c.options.Name, c.options.Mode, c.options.Speed
	request.Watch = watch
	if addr == "" {
		request.Room = ""
	}
	switch {
	case watch && (!flagged.Shared() || flagged != request.Mode):
		request.Mode = "" // any game, since only --mode narrows the choice
	case request.Room != "" && !request.Mode.Shared():
		request.Mode = "" // whatever is played in that room
	case request.Mode == wire.Solo && flagged != wire.Solo:
		request.Mode = "" // whatever is played at that address
	}
	request.Bot = request.Bot && !watch
	return request
}

func (c *Client) startRound(addr string, request play.Request, origin page) *round {
	r := &round{Client: c, addr: addr, request: request, origin: origin, game: play.New(request, c.host.Send)}
	c.page, c.notice = r, ""
	c.host.Connect(addr, request.Hello())
	return r
}

func (r *round) take(events []link.Event) {
	g, before := r.game, *r.game
	if before.Stage == play.Over {
		return
	}
	g.Take(events, r.now)
	r.heardAt = r.now
	if r.addr != "" && before.Began.IsZero() && r.started() && (len(r.state.Recent) == 0 || r.state.Recent[0] != r.addr) {
		addr := r.addr
		r.remember(func(s *saved.State) { s.Visit(addr) })
	}
	if g.Count != before.Count && g.Count > 0 {
		r.host.Play(sound.Beep)
	}
	if g.Meals > before.Meals {
		r.host.Play(sound.Eat)
		r.burst, r.burstAt = view.Burst{At: g.Board.Head, Gain: g.Score - before.Score}, r.now
	}
	if g.Stage == play.Over {
		r.finish()
	}
	r.tick()
}

func (r *round) started() bool { return !r.game.Began.IsZero() }

// visible reports whether there is a board to draw.
func (r *round) visible() bool {
	g := r.game
	if r.request.NeedsMessages() && !g.Welcomed() {
		return false
	}
	return r.started() && (g.Stage != play.Ready || g.Welcomed() || g.Classic(r.now) || r.now.Sub(g.Began) >= revealWait)
}

// finish closes the link of a game that has just ended, and keeps its score.
func (r *round) finish() {
	g := r.game
	r.host.Leave()
	r.endedAt, r.best, r.notice = r.now, r.state.Best(r.kind()), ""
	if !r.started() {
		r.quit = r.launched && g.Outcome.Err != nil
		return
	}
	if g.Score > r.best && !r.request.Bot {
		score := saved.Best{Kind: r.kind(), Score: g.Score, Date: r.now.Format(time.DateOnly)}
		r.remember(func(s *saved.State) { s.Record(score) })
	}
	switch o := g.Outcome; {
	case g.Watching():
	case g.Won():
		r.host.Play(sound.Win)
	case o.Err == nil && !o.Left:
		r.host.Play(sound.Lose)
	}
}

func (r *round) leave() {
	if r.game.Stage != play.Over {
		r.game.Leave()
		r.finish()
	}
}

// kind keeps the scores from a server with a pace of its own apart from the rest.
func (r *round) kind() saved.Kind {
	g := r.game
	kind := saved.Kind{Mode: oneOf(wire.Modes(), g.Kind.Mode, "other"), Rows: g.Board.Rows, Cols: g.Board.Cols}
	speed := oneOf(wire.Speeds(), g.Kind.Speed, wire.Normal)
	usual := speed.Scale(originalDelay)
	if g.Shared() {
		usual = sharedDelay
	}
	kind.Speed = string(speed)
	if g.Opening != usual {
		kind.Speed = fmt.Sprintf("%dms", g.Opening.Milliseconds())
	}
	return kind
}

func (r *round) deadlines() []time.Time {
	times := []time.Time{r.burstAt.Add(burstPhase), r.burstAt.Add(2 * burstPhase), r.suspendBy}
	if r.game.Running() {
		times = append(times, r.lagsFrom())
	}
	if r.rewatches() {
		times = append(times, r.endedAt.Add(rewatchEvery))
	}
	if !r.game.Welcomed() {
		times = append(times, r.game.Began.Add(revealWait))
	}
	return times
}

func (r *round) lagsFrom() time.Time { return r.heardAt.Add(r.game.Delay + lagLimit) }

// rewatches reports whether a spectator has found no game, and is going to ask again.
func (r *round) rewatches() bool {
	return r.game.Stage == play.Over && r.game.Outcome.Reason == wire.Refused && r.endedAt.Before(r.rewatchUntil)
}

func (r *round) tick() {
	g := r.game
	if r.rewatches() && !r.now.Before(r.endedAt.Add(rewatchEvery)) {
		r.startRound(r.addr, r.request, r.origin).rewatchUntil = r.rewatchUntil
		return
	}
	if !r.suspendBy.IsZero() && (g.PauseConfirmed || g.Stage != play.Paused || !r.now.Before(r.suspendBy)) {
		r.suspendBy = time.Time{}
		r.host.Suspend()
	}
	if g.Running() && g.Classic(r.now) && !r.explained {
		r.explained = true
		if r.options.Mode != wire.Solo || r.options.Speed != wire.Normal {
			r.notify(r.classicSubject() + " has no modes or speeds.")
		}
	}
}

// classicSubject starts a sentence on what the classic protocol lacks.
func (r *round) classicSubject() string {
	if r.setup.Request.Classic {
		return "With --classic, the protocol"
	}
	return "This server speaks only the classic protocol, which"
}

// suspend leaves a game that it cannot pause: the original server can crash if
// a player stays connected long after the snake has died.
func (r *round) suspend() {
	r.game.Pause()
	if r.game.Stage != play.Paused {
		r.leave()
	}
	r.suspendBy = r.now.Add(suspendWait)
	r.tick()
}
