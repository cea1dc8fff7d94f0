package epollsrv

import (
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"netsnake/epollsrv/internal/poller"
	"netsnake/wire"
)

const (
	// waitingScores rides out a slow sync, even while a shutdown ends every game.
	waitingScores = 4096

	// lastWriteWait keeps a stuck disk from keeping the server alive.
	lastWriteWait = 5 * time.Second
)

var errSlowDisk = errors.New("too many are waiting for the disk")

// A claim is a score, and the conn that wants to hear its rank.
type claim struct {
	Score
	loop  *loop
	token poller.Token
}

// A keeper stands between the loops and a Leaderboard. All the scores that are
// waiting share one write.
type keeper struct {
	*shared
	board   Leaderboard
	claims  chan *claim
	encoded atomic.Pointer[[]byte] // the tables for this server's board, as messages
	done    chan struct{}

	mu     sync.Mutex
	closed bool // the log may be closed too, so a late failure goes unlogged
}

func startKeeper(s *shared, board Leaderboard) *keeper {
	k := &keeper{shared: s, board: board, claims: make(chan *claim, waitingScores), done: make(chan struct{})}
	k.publish()
	go k.run()
	return k
}

// submit never waits.
func (k *keeper) submit(c *claim) {
	select {
	case k.claims <- c:
	default:
		k.lose(1, errSlowDisk)
	}
}

func (k *keeper) run() {
	defer close(k.done)
	for first := range k.claims {
		claims, scores := []*claim{first}, []Score{first.Score}
		for range len(k.claims) {
			c := <-k.claims
			claims, scores = append(claims, c), append(scores, c.Score)
		}
		ranks := k.record(scores)
		if slices.Max(ranks) > 0 {
			k.publish() // first, so that a player who looks finds the rank there
		}
		for i, c := range claims {
			c.loop.inbox.ask(func() { c.loop.rank(c.token, ranks[i]) })
		}
	}
}

// record returns a rank for every score, however many the leaderboard gives.
func (k *keeper) record(scores []Score) []int {
	ranks := make([]int, len(scores))
	if given, err := k.board.Record(scores); err != nil {
		k.lose(len(scores), err)
	} else {
		copy(ranks, given)
	}
	return ranks
}

// rank passes a rank on, if the conn is still there.
func (l *loop) rank(token poller.Token, rank int) {
	if c := l.conns.find(token); c != nil {
		c.match.Rank(rank)
		l.advance(c)
	}
}

func (k *keeper) lose(scores int, err error) {
	k.counts.lostScores.Add(int64(scores))
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.closed {
		k.log.Log(slog.LevelError, "cannot keep scores", slog.Int("lost", scores), slog.String("error", err.Error()))
	}
}

// publish encodes the tables here, so that a loop has only to copy them.
func (k *keeper) publish() {
	var messages []byte
	for _, scores := range k.board.Tables() {
		if scores.Table == k.matches.Table(scores.Mode, scores.Speed) {
			messages = wire.AppendMessage(messages, scores)
		}
	}
	k.encoded.Store(&messages)
}

func (k *keeper) messages() []byte { return *k.encoded.Load() }

// close waits for the last scores to be written. The loops must have stopped.
func (k *keeper) close() {
	close(k.claims)
	select {
	case <-k.done:
	case <-time.After(lastWriteWait):
		k.lose(1+len(k.claims), errors.New("the disk does not answer")) // the stuck write has at least one
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.closed = true
}
