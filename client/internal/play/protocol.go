package play

import (
	"errors"
	"time"

	"netsnake/client/internal/greeted"
	"netsnake/client/internal/link"
	"netsnake/client/internal/play/classic"
	streamed "netsnake/client/internal/play/live"
	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/game/i18n"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A protocol is one way of talking to a server. It keeps a model.Game up to date,
// and sends the server what the player does. This file chooses among them.
type protocol interface {
	// Receive handles one event from the link, unless the game is over. The end
	// of the link does not end the game by itself: that is up to the protocol.
	Receive(e link.Event, now time.Time)

	// Turn steers the player's snake. It is called only while the game is running.
	Turn(d game.Direction, now time.Time)

	// TurnPending reports whether a turn has yet to show in the model.
	TurnPending() bool

	// SetPaused pauses a running game that CanPause, or resumes a paused one.
	SetPaused(paused bool, now time.Time)

	// Leave is called when the player ends the game, before the link is closed.
	Leave()

	// Tick is called after each batch of events and when Deadline is due. It may
	// be called at any other time too, even once the game is over.
	Tick(now time.Time)

	// Deadline returns when Tick is next due, or the zero time for never.
	Deadline() time.Time
}

// Unwatchable reports whether err, from a game's outcome, shows a server that will never have a game to watch.
func Unwatchable(err error) bool {
	return errors.Is(err, classic.ErrNoWelcome) || errors.Is(err, wire.ErrLength)
}

// startClassic chooses the protocol with which every connection starts.
func (c *Controller) startClassic() {
	r := c.request
	c.protocol = classic.New(&c.game, c.route.Send, classic.Config{Stated: r.Stated, NoGreeting: r.Classic, NeedsWelcome: r.needsWelcome()})
	c.awaitingWelcome = !r.Classic
}

// upgrade chooses the protocol that follows a welcome. The server has discarded
// the game that connecting started, so the model starts again too.
func (c *Controller) upgrade(w wire.Welcome, now time.Time) {
	if err := w.Dialect.Validate(); err != nil {
		c.game.End(i18n.Errorf("the server's dialect is unusable: %w", err))
		return
	}
	c.game, c.awaitingWelcome = model.New(c.request.Watch), false
	c.game.NoScores = w.NoScores
	r := c.request
	r.CanMove = r.Mode == wire.Duel && r.Room == "" && !r.Local && c.route.redirects == 0
	if r.Name != "" { // a player who gives no name is not to be known by its key
		r.Join = r.Signed(r.Identity, w.Challenge)
	}
	if w.Live != live.Version || r.Local && !r.needsStream() { // there is no delay to hide
		c.protocol = greeted.Start(&c.game, c.route.Send, w.Dialect, r.message())
		return
	}
	r.Stay = !r.OneGame
	if r.Watch {
		c.stream = streamed.Watch(&c.game, &c.route, r.watch(), now)
	} else {
		c.stream = streamed.Join(&c.game, &c.route, r.Join, now)
	}
	if r.Local {
		c.stream.SetLocal()
	}
	if r.NoLead {
		c.stream.SetNoLead()
	}
	c.protocol = c.stream
}
