package loop

import (
	"context"
	"log/slog"
	"time"

	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

const (
	// waitingChecks is a second's signatures on a slow processor. A player beyond them waits, and then is a guest.
	waitingChecks = 4096

	// checkBatch is how many names are looked up together.
	checkBatch = 64

	// lookupLimit leaves a player time to get the answer before it gives up.
	lookupLimit = 500 * time.Millisecond
)

var badSignature = wire.Goodbye{Reason: wire.Invalid, Text: "the signature does not prove the key"}

// A nameCheck is a join, and the conn that waits to hear who it is.
type nameCheck struct {
	join      wire.Join
	challenge string
	loop      *loop
	token     poller.Token
}

// A nameChecker is the goroutine that verifies signatures and looks names up, so that no loop does.
type nameChecker struct {
	store *store.Store // nil if no names are owned
	queue chan *nameCheck
}

func startNameChecker(s *store.Store) *nameChecker {
	n := &nameChecker{store: s, queue: make(chan *nameCheck, waitingChecks)}
	go func() {
		for first := range n.queue {
			batch := []*nameCheck{first}
			for range min(len(n.queue), checkBatch-1) {
				batch = append(batch, <-n.queue)
			}
			n.check(batch)
		}
	}()
	return n
}

func (n *nameChecker) check(batch []*nameCheck) {
	var proved []*nameCheck
	var players []store.Player
	for _, c := range batch {
		if c.join.Key == "" && c.join.Signature == "" || c.join.Proves(c.challenge) {
			proved, players = append(proved, c), append(players, store.Player{Name: c.join.Name, Key: c.join.Key})
		} else {
			c.loop.answer(c.token, func(conn *conn) { c.loop.shard.End(conn.session, badSignature) })
		}
	}
	statuses := n.lookUp(players)
	for i, c := range proved {
		c.loop.answer(c.token, func(conn *conn) { c.loop.shard.Identify(conn.session, c.join.Key, statuses[i]) })
	}
}

func (n *nameChecker) lookUp(players []store.Player) []wire.NameStatus {
	if n.store == nil {
		return make([]wire.NameStatus, len(players))
	}
	ctx, cancel := context.WithTimeout(context.Background(), lookupLimit)
	defer cancel()
	statuses, err := n.store.Check(ctx, players)
	for i, p := range players {
		if err != nil && p.Name != "" {
			statuses[i] = wire.NameUnchecked
		}
	}
	return statuses
}

// startCheck has a player's name and key checked. It looks at the bans on the key first, since the check may be given up.
func (l *loop) startCheck(c *conn) {
	c.checking = true
	request, claimed := c.session.Request, c.client()
	claimed.Key = request.Key
	if l.endIfBanned(c, claimed) {
		return
	}
	select {
	case l.server.names.queue <- &nameCheck{join: request.Join, challenge: request.Challenge, loop: l, token: c.token}:
	default:
		l.server.log.Log(slog.LevelWarn, "too many names are waiting to be checked", client(c.peer))
	}
}
