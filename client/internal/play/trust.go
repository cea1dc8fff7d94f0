package play

import (
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/link/trust"
	"netsnake/client/internal/play/classic"
	"netsnake/game/i18n"
	"netsnake/wire/secure"
)

// trust decides whether a server may be sent the request. The nodes of a cluster share one key,
// so a node must show that of the server which sent the player there. Its own address counts for nothing.
func (c *Controller) trust(server secure.Server) error {
	switch {
	case c.request.Local() || c.request.Classic:
		return nil
	case c.route.redirects == 0:
		c.route.fingerprint = server.Fingerprint
		if c.request.Password != "" && c.request.PasswordTrust != nil {
			return c.request.PasswordTrust(c.request.Addr, server)
		}
		return c.request.Trust.Check(c.request.Addr, server)
	case server.Fingerprint != c.route.fingerprint:
		return i18n.Errorf("the server sent you on to %s, which does not have its key", c.route.node)
	}
	return nil
}

// A classicCheck finds a server that goes on with no welcome, as one that poses as a C server does.
type classicCheck struct {
	timer classic.WelcomeTimer
	done  bool // or a welcome has come
}

// checkClassic ends a game without a welcome, if the server is known to encrypt. It is given the
// last event of a batch, since a link that has stalled may bring the welcome behind some frames.
func (c *Controller) checkClassic(last link.Event, now time.Time) {
	check := &c.classicCheck
	gameOver := last.End && last.Err == nil && check.timer.Started()
	goesOn := last.IsFrame() && check.timer.Expired(now)
	if check.done || !gameOver && !goesOn {
		return
	}
	check.done = true
	if err := c.trust(trust.Unencrypted); err != nil {
		c.restart()
		c.game.End(err)
	}
}
