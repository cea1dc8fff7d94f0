package server

import (
	"errors"
	"fmt"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/archive"
	"netsnake/epollsrv/internal/loop"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire/dialectflag"
	"netsnake/wire/secure"
)

var errStoreFailsNow = errors.New("scores are waiting for a store that does not take them")

// state is a server, for the program that replaces it.
type state struct {
	dialect    string
	roomSalt   string
	duelTurn   int32
	refused    [admission.Banned + 1]int64
	lostScores int64
	privateKey [secure.KeySize]byte
	keyLasts   bool
	bans       []store.Ban // in case the new program cannot read the store
	loops      *loop.State
}

func (saved *state) serialize(a *archive.Archive) {
	archive.String(a, &saved.dialect)
	archive.String(a, &saved.roomSalt)
	archive.Int(a, &saved.duelTurn)
	for i := range saved.refused {
		archive.Int(a, &saved.refused[i])
	}
	archive.Int(a, &saved.lostScores)
	archive.Array(a, saved.privateKey[:])
	archive.Bool(a, &saved.keyLasts)
	archive.JSON(a, &saved.bans)
	saved.loops.Serialize(a)
}

// Snapshot is part of operator.Server.
func (s *Server) Snapshot() ([]byte, error) {
	loops, err := s.Group.Snapshot()
	if err != nil {
		return nil, err
	}
	return s.save(loops)
}

// HandOver is part of operator.Server.
func (s *Server) HandOver(exec func(state []byte, fds []int) error) error {
	if s.scores != nil && s.scores.queue.Err() != nil {
		return errStoreFailsNow
	}
	allStored := func() bool { return s.scores == nil || s.scores.queue.Len() == 0 }
	return s.Group.HandOver(allStored, func(loops *loop.State, fds []int) error {
		saved, err := s.save(loops)
		if err != nil {
			return err
		}
		return exec(saved, fds)
	})
}

func (s *Server) save(loops *loop.State) ([]byte, error) {
	saved := &state{
		dialect:    dialectflag.Format(s.games.Dialect),
		roomSalt:   s.salt,
		duelTurn:   s.duelTurn.Load(),
		lostScores: s.LostScores.Load(),
		privateKey: s.handshakes.key.Load().Private(),
		keyLasts:   s.Key().Lasting,
		loops:      loops,
	}
	for why := range saved.refused {
		saved.refused[why] = s.Gate.Refused[why].Load()
	}
	if s.store != nil {
		saved.bans = s.store.Summary().Bans
	}
	return archive.Save(saved.serialize)
}

// loadState returns nil if c has no state.
func loadState(c Config) (*state, error) {
	if c.Operator.State == nil {
		return nil, nil
	}
	saved := &state{loops: new(loop.State)}
	if err := archive.Load(c.Operator.State, saved.serialize); err != nil {
		return nil, err
	}
	if dialect := dialectflag.Format(c.Games.Dialect); saved.dialect != dialect {
		return nil, fmt.Errorf("the games are in the dialect %q, and this server has %q", saved.dialect, dialect)
	}
	return saved, nil
}

func (s *Server) inherit(saved *state, trial bool) error {
	s.handshakes.key.Store(secure.NewServerKey(saved.privateKey, saved.keyLasts))
	s.salt = saved.roomSalt
	s.duelTurn.Store(saved.duelTurn)
	s.LostScores.Add(saved.lostScores)
	for why, count := range saved.refused {
		s.Gate.Refused[why].Store(count)
	}
	if len(saved.bans) > 0 && s.store != nil {
		s.store.AssumeBans(saved.bans)
	}
	return s.Inherit(saved.loops, trial)
}
