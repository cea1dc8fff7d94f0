// Package scorequeue owns the games that have ended and are not yet stored. It writes them in
// batches, on a goroutine of its own, and keeps them for as long as the store cannot take them.
//
// It knows nothing of sockets or sessions, and whoever submits a game never waits.
package scorequeue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"netsnake/epollsrv/internal/store"
)

const (
	// maxWaiting is hours of a busy server's games, since only each player's best in a table waits.
	maxWaiting = 100_000

	// maxBatch keeps one write to a fraction of a second.
	maxBatch = 4096

	// A store across a network has firstWriteLimit to answer, and twice as long each time that it does not.
	firstWriteLimit, longestWriteLimit = 2 * time.Second, time.Minute

	retryPause = 250 * time.Millisecond

	// lastWriteWait is the least time that Close gives the store.
	lastWriteWait = 5 * time.Second
)

var errTooMany = fmt.Errorf("%d are waiting to be stored already", maxWaiting)

// Config is what a Queue works with.
type Config struct {
	// Record is store.Store.Record. Outcomes that it leaves out count as zero.
	Record func(context.Context, []store.Game) ([]store.Outcome, error)

	// SpoolDir is where waiting games outlast the process, or empty for nowhere.
	SpoolDir string

	// ForCluster keeps those files apart from a lone server's, which may have the same folder.
	ForCluster bool

	// Log and CountLost must not block. Neither is called after Close.
	Log       func(level slog.Level, message string, attrs ...slog.Attr)
	CountLost func(games int)
}

// A Queue is the waiting games. Its methods may be called from any goroutine.
type Queue struct {
	config Config
	spool  spool
	wake   chan struct{}
	cancel context.CancelFunc
	done   chan struct{}

	mu      sync.Mutex
	writing []*submission // the batch that the store has been given
	waiting []*submission
	bests   map[bestKey]*submission // those of waiting that have no duel
	failure error                   // of the latest write
	closing bool                    // run is to end once nothing waits
	closed  bool
}

// A submission is a game, and whom to tell what it has earned.
type submission struct {
	game store.Game
	done func(store.Outcome)
}

type bestKey struct {
	store.Player
	store.TableID
}

// Start returns a Queue with any games that an earlier process has left.
func Start(c Config) (*Queue, error) {
	ctx, cancel := context.WithCancel(context.Background())
	q := &Queue{config: c, wake: make(chan struct{}, 1), cancel: cancel, done: make(chan struct{}), bests: map[bestKey]*submission{}}
	games, err := q.spool.open(c.SpoolDir, c.ForCluster)
	if err != nil {
		cancel()
		return nil, err
	}
	for _, game := range games {
		q.Submit(game, func(store.Outcome) {})
	}
	go q.run(ctx)
	return q, nil
}

// Submit queues a game. Unless the Queue closes first, done is called once, and must not block or use the Queue.
func (q *Queue) Submit(game store.Game, done func(store.Outcome)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	s, key := &submission{game, done}, bestKey{game.Player, game.Table}
	switch best := q.bests[key]; {
	case game.Duel == nil && best != nil:
		if game.Points > best.game.Points {
			*s, *best = *best, *s
		}
		s.done(store.Outcome{})
	case len(q.waiting) >= maxWaiting:
		q.lose(1, errTooMany)
		s.done(store.Outcome{})
	default:
		if game.Duel == nil {
			q.bests[key] = s
		}
		q.waiting = append(q.waiting, s)
		q.signal()
	}
}

func (q *Queue) signal() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

func (q *Queue) lose(games int, err error) {
	q.config.CountLost(games)
	q.config.Log(slog.LevelError, "cannot keep scores", slog.Int("lost", games), slog.String("error", err.Error()))
}

// Len returns how many games have yet to be stored and answered.
func (q *Queue) Len() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.writing) + len(q.waiting)
}

// Err returns why games are waiting, or nil if the latest write has worked.
func (q *Queue) Err() error {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.failure
}

func (q *Queue) run(ctx context.Context) {
	defer close(q.done)
	for ctx.Err() == nil {
		games, closing := q.takeBatch()
		switch {
		case len(games) > 0:
			q.write(ctx, games)
		case closing:
			return
		default:
			<-q.wake
		}
	}
}

// takeBatch moves the oldest games from waiting to writing, and returns them.
func (q *Queue) takeBatch() (games []store.Game, closing bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	duels := 0
	for _, s := range q.waiting {
		if len(games) == maxBatch || duels == store.MaxDuels {
			break
		}
		if s.game.Duel != nil {
			duels++
		} else {
			delete(q.bests, bestKey{s.game.Player, s.game.Table})
		}
		games = append(games, s.game)
	}
	q.writing = slices.Clone(q.waiting[:len(games)])
	q.waiting = slices.Delete(q.waiting, 0, len(games))
	return games, q.closing
}

// write offers one batch until it has been stored. A write that seemed to fail may have worked, so the batch stays the same.
func (q *Queue) write(ctx context.Context, games []store.Game) {
	for limit := firstWriteLimit; ctx.Err() == nil; {
		attempt, cancel := context.WithTimeout(ctx, limit)
		outcomes, err := q.config.Record(attempt, games)
		if errors.Is(attempt.Err(), context.DeadlineExceeded) {
			limit = min(2*limit, longestWriteLimit)
		}
		cancel()
		if err == nil {
			q.finishBatch(outcomes)
			return
		}
		q.noteFailure(err)
		q.spool.saveIfDue(q.unstored)
		select {
		case <-time.After(retryPause):
		case <-ctx.Done():
		}
	}
}

func (q *Queue) noteFailure(err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.failure == nil && !q.closed {
		q.config.Log(slog.LevelError, "cannot store scores for now", slog.String("error", err.Error()))
	}
	q.failure = err
}

func (q *Queue) finishBatch(outcomes []store.Outcome) {
	q.mu.Lock()
	if q.failure != nil && !q.closed {
		q.config.Log(slog.LevelInfo, "storing scores again")
	}
	outcomes = append(outcomes, make([]store.Outcome, len(q.writing))...)
	for i, s := range q.writing {
		s.done(outcomes[i])
	}
	q.writing, q.failure = nil, nil
	q.mu.Unlock()
	q.spool.trim(q.unstored)
}

func (q *Queue) unstored() (games []store.Game) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, s := range slices.Concat(q.writing, q.waiting) {
		games = append(games, s.game)
	}
	return games
}

// Close waits until every game is stored, or else until giveUp is closed or nil, and lastWriteWait has
// passed. It leaves the rest in the spool, and fails if it cannot. Nothing may be submitted meanwhile.
func (q *Queue) Close(giveUp <-chan struct{}) error {
	q.mu.Lock()
	q.closing = true
	q.signal()
	q.mu.Unlock()
	select {
	case <-q.done:
	case <-time.After(lastWriteWait):
		if giveUp != nil {
			select {
			case <-q.done:
			case <-giveUp:
			}
		}
	}
	q.cancel()

	left, err := q.spool.save(q.unstored)
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	switch {
	case left == 0:
	case err == nil:
		q.config.Log(slog.LevelWarn, "scores will be stored at the next start", slog.Int("waiting", left), slog.String("file", q.spool.path))
	default:
		q.lose(left, err)
		return fmt.Errorf("%d scores are lost, since the store did not take them, and %w", left, err)
	}
	return nil
}
