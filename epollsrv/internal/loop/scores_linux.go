package loop

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

const (
	// waitingScores rides out a slow sync, even while a shutdown ends every game.
	waitingScores = 4096

	// lastWriteWait keeps a stuck disk from keeping the server alive.
	lastWriteWait = 5 * time.Second

	// A store across a network has writeLimit to answer, and is asked again after retryPause.
	writeLimit, retryPause = 2 * time.Second, 250 * time.Millisecond
)

var errSlowDisk = errors.New("too many are waiting to be stored")

// A Leaderboard is a store.Store, or stands for an epollsrv.Leaderboard.
type Leaderboard interface {
	Record(context.Context, []store.Game) ([]store.Outcome, error)
	Tables() []wire.Scores
}

// A submission is a game, and the conn that wants to hear what it has earned.
type submission struct {
	store.Game
	loop       *loop
	token      poller.Token
	gamesEnded int
}

// submitGame passes on the score and the duel of a game that has just ended, if they count.
func (l *loop) submitGame(c *conn) {
	table, entry, scored := c.session.TakeScore()
	duel := c.session.TakeDuel()
	if !scored && duel == nil || l.server.scores == nil { // the program before an upgrade may have had a leaderboard
		return
	}
	who := c.session.Player()
	game := store.Game{Player: store.Player{Name: who.Name, Key: who.Key}, Table: table, Points: entry.Score}
	if duel != nil {
		game.Duel = &store.Duel{ID: duel.ID, Players: [2]store.Player{store.Player(duel.Players[0]), store.Player(duel.Players[1])}, Winner: duel.Winner}
	}
	l.server.scores.submit(&submission{Game: game, loop: l, token: c.token, gamesEnded: c.session.GamesEnded()})
}

// A scoreWriter is the goroutine that writes to a Leaderboard, so that no loop waits for the disk.
// All the scores that are waiting share one write.
type scoreWriter struct {
	server  *Server
	board   Leaderboard
	queue   chan *submission
	encoded atomic.Pointer[encodedTables]
	done    chan struct{}

	unfinished  atomic.Int64 // scores whose ranks have yet to reach their loops' inboxes
	retrying    atomic.Bool  // the store is away, and scores are waiting for it
	losingUntil atomic.Int64 // on the server's clock; see lossWarning

	mu     sync.Mutex
	closed bool // the log may be closed too, so a late failure goes unlogged
}

func startScoreWriter(s *Server, board Leaderboard) *scoreWriter {
	w := &scoreWriter{server: s, board: board, queue: make(chan *submission, waitingScores), done: make(chan struct{})}
	w.publish()
	go w.run()
	return w
}

// submit never waits.
func (w *scoreWriter) submit(s *submission) {
	w.unfinished.Add(1)
	select {
	case w.queue <- s:
	default:
		w.unfinished.Add(-1)
		w.countLost(1, errSlowDisk)
	}
}

func (w *scoreWriter) run() {
	defer close(w.done)
	for first := range w.queue {
		batch, games := []*submission{first}, []store.Game{first.Game}
		for range len(w.queue) {
			s := <-w.queue
			batch, games = append(batch, s), append(games, s.Game)
		}
		outcomes := w.record(games)
		if slices.ContainsFunc(outcomes, func(o store.Outcome) bool { return o.Rank > 0 }) {
			if w.losingUntil.Store(0); w.server.store == nil { // which would have called storeChanged
				w.publish() // first, so that a player who looks finds the rank there
			}
		}
		for i, s := range batch {
			s.loop.answer(s.token, func(c *conn) {
				c.session.Rate(outcomes[i].Rating)
				s.loop.shard.Rank(c.session, s.gamesEnded, outcomes[i].Rank)
			})
		}
		w.unfinished.Add(-int64(len(batch)))
	}
}

// record returns an outcome for every game, however many the leaderboard gives.
func (w *scoreWriter) record(games []store.Game) []store.Outcome {
	outcomes := make([]store.Outcome, len(games))
	given, err := w.tryRecord(games)
	for errors.Is(err, store.ErrAway) && !w.isClosed() {
		w.retrying.Store(true)
		time.Sleep(retryPause)
		given, err = w.tryRecord(games)
	}
	if w.retrying.Store(false); err != nil {
		w.countLost(len(games), err)
	} else {
		copy(outcomes, given)
	}
	return outcomes
}

func (w *scoreWriter) tryRecord(games []store.Game) ([]store.Outcome, error) {
	ctx, cancel := context.WithTimeout(context.Background(), writeLimit)
	defer cancel()
	return w.board.Record(ctx, games)
}

func (w *scoreWriter) isClosed() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.closed
}

func (w *scoreWriter) countLost(scores int, err error) {
	w.losingUntil.Store(int64(time.Since(w.server.started) + lossWarning))
	w.server.Counters.LostScores.Add(int64(scores))
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closed {
		w.server.log.Log(slog.LevelError, "cannot keep scores", slog.Int("lost", scores), slog.String("error", err.Error()))
	}
}

// close waits for the last scores to be written. The loops must have stopped.
func (w *scoreWriter) close() {
	close(w.queue)
	select {
	case <-w.done:
	case <-time.After(lastWriteWait):
		w.countLost(1+len(w.queue), errors.New("the store does not answer")) // the stuck write has at least one
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
}
