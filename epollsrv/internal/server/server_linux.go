// Package server joins the epoll loops to the rest of a server: the store, the cluster, the operator and upgrades.
//
// It touches no socket. Whatever is slow it does on goroutines of its own, so that no loop waits.
package server

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync/atomic"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/logqueue"
	"netsnake/epollsrv/internal/loop"
	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/shard"
	"netsnake/epollsrv/internal/store"
)

// A balancer should go on sending players to such a server, and tells it by the first two words.
var errStoreFails = errors.New("losing scores if this goes on: the store fails (see the log)")

// Config is a valid epollsrv.Config, which explains the fields.
type Config struct {
	loop.Config
	Operator               operator.Link
	Leaderboard            Leaderboard // nil for none
	MaxPlayers, MaxPerAddr int
	MaxConnRate            int // 0 for no limit
	Log                    slog.Handler
}

// A Server is a group of loops, and their loop.Handler.
type Server struct {
	*loop.Group
	router

	Gate       *admission.Gate
	Log        *logqueue.Queue
	MaxPlayers int // the limit in force
	LostScores atomic.Int64

	games          *shard.Config
	store          *store.Store // nil unless the leaderboard is one
	scores         *scoreboard  // nil without a leaderboard
	names          *nameChecker
	handshakes     *handshaker
	deviceRequests atomic.Int32     // those that wait for the store
	cluster        operator.Cluster // nil for a server on its own
	searches       atomic.Int32     // those that wait for its answer
}

// Listen takes every resource that a server needs, so that nothing is left to fail in Run.
func Listen(c Config) (*Server, error) {
	s := &Server{Log: logqueue.New(c.Log), games: c.Games, store: c.Operator.Store, cluster: c.Operator.Cluster, handshakes: startHandshaker()}
	if err := s.open(c); err != nil {
		return nil, errors.Join(err, s.close(nil))
	}
	return s, nil
}

func (s *Server) open(c Config) error {
	saved, err := loadState(c)
	if err != nil {
		return err
	}
	if saved != nil { // a token names its loop, and a room's name hashes to one, so their number must stay
		c.Loops = saved.loops.Loops()
	}
	limits, err := admissionLimits(c)
	if err != nil {
		return err
	}
	s.MaxPlayers = limits.Players
	s.Gate = admission.NewGate(admission.New(limits), admission.NewRate(c.MaxConnRate), s.banOnAddress, s.Log)
	if err := s.connectGames(c); err != nil {
		return err
	}
	s.Group, err = loop.NewGroup(c.Config, s, s.Gate, s.Log)
	if err != nil {
		return err
	}
	s.loops, s.salt = s.Loops, rand.Text()
	if saved != nil {
		err = s.inherit(saved, c.Operator.Trial)
	} else {
		err = s.Listen()
	}
	if s.store != nil && err == nil {
		s.attachStore()
	}
	return err
}

// attachStore has the store keep the server's key, unless it has one. A store that fails now will do so with its next change.
func (s *Server) attachStore() {
	ctx, cancel := context.WithTimeout(context.Background(), adoptLimit)
	defer cancel()
	if key := s.handshakes.key.Load(); key.Lasting { // it has been inherited, so players are waiting
		cancel()
	}
	private := s.handshakes.key.Load().Private()
	s.store.ProposeKey(ctx, private[:])
	s.store.OnChange(s.storeChanged)
}

// connectGames fills in what the shards ask of the server.
func (s *Server) connectGames(c Config) (err error) {
	s.games.Players = func() int { return int(s.Counters.Players.Load()) }
	if s.cluster != nil {
		s.games.Node, s.games.OtherRooms = s.cluster.Tag(), s.cluster.Rooms
	}
	if !s.games.Local {
		s.names, s.games.ChecksKeys = startNameChecker(s), true
	}
	if c.Leaderboard == nil {
		return nil
	}
	s.scores, err = openScoreboard(s, c)
	if err == nil {
		s.games.Scores = s.scores.messages
	}
	return err
}

// Run serves until every socket is closed, and then frees all that Listen took. Call it once. It also fails if scores are lost.
func (s *Server) Run() error {
	err := s.Group.Run()
	return errors.Join(err, s.close(s.Stopped()))
}

// close gives the last scores until giveUp is closed, or no more time than it must if that is nil.
func (s *Server) close(giveUp <-chan struct{}) (err error) {
	if s.Group != nil {
		s.Close()
	}
	s.handshakes.close()
	if s.names != nil {
		s.names.close()
	}
	if s.scores != nil {
		err = s.scores.queue.Close(giveUp)
	}
	s.Log.Close()
	return err
}

// Health returns what is wrong with the server, or nil.
func (s *Server) Health() error {
	if err := s.Group.Health(); err != nil {
		return err
	}
	switch {
	case s.scores != nil && s.scores.queue.Err() != nil:
	case s.store != nil && s.store.Err() != nil:
	case s.cluster != nil && s.cluster.Err() != nil:
	default:
		return nil
	}
	return errStoreFails
}
