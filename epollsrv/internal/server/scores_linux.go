package server

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/loop"
	"netsnake/epollsrv/internal/scorequeue"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// adoptLimit is how long a start may wait to bring the tables of an earlier release up to date.
const adoptLimit = 5 * time.Second

// A Leaderboard is a store.Store, or stands for an epollsrv.Leaderboard.
type Leaderboard interface {
	Record(context.Context, []store.Game) ([]store.Outcome, error)
	Tables() []store.Table
}

// A scoreboard joins the loops to a Leaderboard, so that none of them waits for it.
type scoreboard struct {
	server  *Server
	board   Leaderboard
	queue   *scorequeue.Queue
	encoded atomic.Pointer[encodedTables]

	newNames *admission.Rate
}

func openScoreboard(s *Server, c Config) (_ *scoreboard, err error) {
	b := &scoreboard{server: s, board: c.Leaderboard, newNames: admission.NewNameRate(c.MaxPerAddr)}
	if s.store != nil && s.games.Ranked {
		ctx, cancel := context.WithTimeout(context.Background(), adoptLimit)
		defer cancel()
		s.store.Adopt(ctx, s.games.Table)
	}
	b.publish()
	b.queue, err = scorequeue.Start(scorequeue.Config{
		Record:     b.record,
		SpoolDir:   c.Operator.SpoolDir,
		ForCluster: s.cluster != nil,
		Log:        s.Log.Log,
		CountLost:  func(games int) { s.LostScores.Add(int64(games)) },
	})
	if err != nil {
		return nil, err
	}
	return b, nil
}

func (b *scoreboard) record(ctx context.Context, games []store.Game) ([]store.Outcome, error) {
	outcomes, err := b.board.Record(ctx, games)
	isRanked := func(o store.Outcome) bool { return o.Rank > 0 }
	if b.server.store == nil && slices.ContainsFunc(outcomes, isRanked) { // a store would have called storeChanged
		b.publish()
	}
	return outcomes, err
}

// mayAddName returns a store.Game's MayAddName.
func (b *scoreboard) mayAddName(addr netip.Addr) func() bool {
	now := time.Now()
	return sync.OnceValue(func() bool { return b.newNames.Allow(addr, now) })
}

// Store is part of loop.Handler.
func (s *Server) Store(l *loop.Loop, c *loop.Conn) {
	games, number := c.Session.TakeGames()
	conn := l.Later(c)
	for _, game := range games {
		game.Date = time.Now().UTC().Format(time.DateOnly)
		game.MayAddName = s.scores.mayAddName(c.Peer().Addr())
		s.scores.queue.Submit(game, func(outcome store.Outcome) {
			conn.Do(func(l *loop.Loop, c *loop.Conn) { l.Shard.Rank(c.Session, number, outcome) })
		})
	}
}

// encodedTables are the tables of the games that this server plays, as messages.
type encodedTables struct {
	lasting []byte
	daily   map[string][]byte // by date
	ratings []byte
}

// publish encodes the tables here, so that a loop has only to copy them.
func (b *scoreboard) publish() {
	encoded := &encodedTables{daily: map[string][]byte{}}
	for _, table := range b.board.Tables() {
		served := b.server.games.Table(table.Table)
		message := wire.Scores{Table: served.Table, Entries: table.Entries}
		switch {
		case !served.Includes(table.TableID):
		case table.Mode == wire.Daily:
			encoded.daily[table.Level] = wire.AppendMessage(nil, message)
		default:
			encoded.lasting = wire.AppendMessage(encoded.lasting, message)
		}
	}
	if s := b.server.store; s != nil && len(s.Summary().Ratings) > 0 {
		encoded.ratings = wire.AppendMessage(nil, wire.Ratings{Entries: s.Summary().TopRatings()})
	}
	b.encoded.Store(encoded)
}

func (b *scoreboard) messages() []byte {
	encoded := b.encoded.Load()
	return slices.Concat(encoded.lasting, encoded.daily[time.Now().UTC().Format(time.DateOnly)], encoded.ratings)
}
