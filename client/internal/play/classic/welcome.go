package classic

import (
	"errors"
	"time"
)

// welcomeTimeout is how long after its first frame a server is taken for classic.
// A later welcome still counts, in a game that can go on without one.
const welcomeTimeout = 2 * time.Second

// ErrNoWelcome ends a request that only a server with messages can meet.
var ErrNoWelcome = errors.New("this server speaks only the classic protocol: it has solo games, and no duels, arenas, rooms, levels, spectators or leaderboard")

// A WelcomeTimer decides when to stop waiting for a welcome. Every server starts
// by sending frames, so only time tells a classic one from the rest.
type WelcomeTimer struct{ firstFrame time.Time }

// Start starts the timer, unless it is running. Call it when a frame comes.
func (t *WelcomeTimer) Start(now time.Time) {
	if t.firstFrame.IsZero() {
		t.firstFrame = now
	}
}

// Expired reports whether a server that has sent no welcome by now is taken for classic.
func (t *WelcomeTimer) Expired(now time.Time) bool {
	return t.Started() && now.Sub(t.firstFrame) >= welcomeTimeout
}

// Started reports whether a frame has come.
func (t *WelcomeTimer) Started() bool { return !t.firstFrame.IsZero() }
