package loop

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

// A Score is an epollsrv.Score.
type Score struct {
	Table  wire.Table
	Name   string
	Points int
}

// A Leaderboard has the methods of an epollsrv.Leaderboard.
type Leaderboard struct {
	Record func([]Score) (ranks []int, err error)
	Tables func() []wire.Scores
}

// A submission is a score, and the conn that wants to hear its rank.
type submission struct {
	Score
	loop  *loop
	token poller.Token
}

// A scoreWriter is the goroutine that writes to a Leaderboard, so that no loop waits for the disk.
// All the scores that are waiting share one write.
type scoreWriter struct {
	server  *Server
	board   Leaderboard
	queue   chan *submission
	encoded atomic.Pointer[[]byte] // the tables for this server's board, as messages
	done    chan struct{}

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
	select {
	case w.queue <- s:
	default:
		w.countLost(1, errSlowDisk)
	}
}

func (w *scoreWriter) run() {
	defer close(w.done)
	for first := range w.queue {
		batch, scores := []*submission{first}, []Score{first.Score}
		for range len(w.queue) {
			s := <-w.queue
			batch, scores = append(batch, s), append(scores, s.Score)
		}
		ranks := w.record(scores)
		if slices.Max(ranks) > 0 {
			w.losingUntil.Store(0)
			w.publish() // first, so that a player who looks finds the rank there
		}
		for i, s := range batch {
			s.loop.inbox.schedule(func() { s.loop.rank(s.token, ranks[i]) })
		}
	}
}

// record returns a rank for every score, however many the leaderboard gives.
func (w *scoreWriter) record(scores []Score) []int {
	ranks := make([]int, len(scores))
	if given, err := w.board.Record(scores); err != nil {
		w.countLost(len(scores), err)
	} else {
		copy(ranks, given)
	}
	return ranks
}

// rank passes a rank on, if the conn is still there.
func (l *loop) rank(token poller.Token, rank int) {
	if c := l.find(token); c != nil {
		l.shard.Rank(c.session, rank)
		l.advance(c)
	}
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

// publish encodes the tables here, so that a loop has only to copy them.
func (w *scoreWriter) publish() {
	var messages []byte
	rows, cols, _ := w.server.games.Dialect.Board()
	for _, scores := range w.board.Tables() {
		if scores.Rows == rows && scores.Cols == cols {
			messages = wire.AppendMessage(messages, scores)
		}
	}
	w.encoded.Store(&messages)
}

func (w *scoreWriter) messages() []byte { return *w.encoded.Load() }

// close waits for the last scores to be written. The loops must have stopped.
func (w *scoreWriter) close() {
	close(w.queue)
	select {
	case <-w.done:
	case <-time.After(lastWriteWait):
		w.countLost(1+len(w.queue), errors.New("the disk does not answer")) // the stuck write has at least one
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
}
