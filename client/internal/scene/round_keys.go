package scene

import (
	"time"

	"netsnake/client/internal/key"
	"netsnake/client/internal/play"
	"netsnake/wire"
)

// lateKey is how long after a crash an Esc was still meant as a pause.
const lateKey = 400 * time.Millisecond

func (r *round) press(k key.Key) {
	g := r.game
	stale := r.held.repeats(k, r.now, g.Stage != play.Over)
	pauses := k == 'p' || k == ' ' || k == key.Escape
	switch d, steers := k.Direction(); {
	case !r.suspendBy.IsZero(): // no key may resume a game that is about to be suspended
	case g.Stage == play.Over:
		if !stale {
			r.pressAfterEnd(k)
		}
	case steers:
		g.Turn(d)
	case k == key.Escape && (!r.visible() || g.Queuing() || g.Watching()):
		r.leave()
		r.goTo(r.origin)
	case !r.visible():
	case g.Stage == play.Paused && (pauses || k == key.Enter):
		g.Resume()
		r.heardAt = r.now
	case k == 'x' && (g.Stage == play.Paused || !g.CanPause()):
		r.leave()
	case pauses && g.Shared():
		r.notify("A shared game has no pause. x leaves it.")
	case pauses && g.Welcomed():
		g.Pause()
	case pauses:
		r.notify(r.classicSubject() + " has no pause.")
	}
}

func (r *round) pressAfterEnd(k key.Key) {
	switch {
	case k == key.Enter || k == 'r':
		r.playAgain()
	case k == 't' && r.hasLeaders():
		g := r.game
		r.showLeaders(r.addr, r, wire.Table{Mode: g.Kind.Mode, Speed: g.Kind.Speed, Rows: g.Board.Rows, Cols: g.Board.Cols})
	case k != key.Escape:
	case !r.started():
		r.goTo(r.origin)
	case r.now.Sub(r.endedAt) >= lateKey:
		r.goTo(r.menu)
	}
}

// playAgain opens a named room in the same mode, whoever is first back.
func (r *round) playAgain() {
	request := r.request
	if r.game.Shared() && request.Room != "" {
		request.Mode = r.game.Kind.Mode
	}
	if next := r.startRound(r.addr, request, r.origin); request.Watch {
		next.rewatchUntil = r.now.Add(rewatchLimit)
	}
}

func (r *round) hasLeaders() bool { return r.addr != "" && r.started() && r.game.Welcomed() }

// goTo also ends the autopilot's turn: the next game is the player's own.
func (r *round) goTo(p page) { r.page, r.notice, r.setup.Request.Bot = p, "", false }
