package loop

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/shard"
	"netsnake/epollsrv/internal/socket"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

// stateVersion must rise whenever a field of state, at any depth, changes its name or meaning. A field
// may be added if its zero value is right for an older state.
const stateVersion = 2

// state is a server as plain data, for the program that replaces it. It is written with encoding/gob,
// and each loop's bytes follow it. Loops write and read those side by side, since the players are waiting.
type state struct {
	Version  int
	Dialect  wire.Dialect
	Epoch    time.Duration // the monotonicClock when the first of these programs started
	PausedAt time.Duration

	Listeners []socket.Listener // in the order of Config.Listeners
	RoomSalt  string
	DuelTurn  int32
	Counters  map[string]int64
	Loops     []loopState

	Bans []store.Ban // in case the new program cannot read the store
}

type loopState struct {
	Counters map[string]int64
	Size     int

	bytes []byte // a gob of its savedConns, and then its shard's
	fds   []int  // of its sockets; set only by save
}

// savedConn is a conn, whose fields explain these.
type savedConn struct {
	Session                             int32
	Decoder                             codec.Decoder
	Unsent                              []byte
	CloseDeadline, InputEmptyAt         time.Duration
	Sock                                socket.Conn
	IP                                  [16]byte
	Port                                uint16
	Ticket                              admission.Ticket
	State                               connState
	LingerRounds                        uint8
	PeerClosed, Throttled, WasThrottled bool
	AwaitsHeader                        bool
}

func (s *Server) saveShared() *state {
	saved := &state{
		Version: stateVersion, Dialect: s.games.Dialect, Epoch: monotonicClock() - time.Since(s.started),
		Listeners: s.listeners, RoomSalt: s.roomSalt, DuelTurn: s.duelTurn.Load(), Counters: saveCounters(s.Counters.byName()),
	}
	if s.store != nil {
		saved.Bans = s.store.Summary().Bans
	}
	return saved
}

func saveCounters(counters map[string]*atomic.Int64) map[string]int64 {
	saved := map[string]int64{}
	for name, counter := range counters {
		saved[name] = counter.Load()
	}
	return saved
}

func restoreCounters(counters map[string]*atomic.Int64, saved map[string]int64) {
	for name, counter := range counters {
		counter.Store(saved[name])
	}
}

func (l *loop) save() (loopState, error) {
	saved, conns := loopState{Counters: saveCounters(l.ticks.byName())}, make([]savedConn, 0, l.conns.Len())
	for c := range l.conns.All() {
		if conns = append(conns, c.save()); c.sock != noSocket {
			saved.fds = append(saved.fds, int(c.sock))
		}
	}
	var b bytes.Buffer
	err := errors.Join(gob.NewEncoder(&b).Encode(conns), l.shard.Save(&b))
	saved.bytes, saved.Size = b.Bytes(), b.Len()
	return saved, err
}

func (c *conn) save() savedConn {
	saved := savedConn{
		Session: c.session.ID, Decoder: c.decoder, CloseDeadline: c.closeDeadline, InputEmptyAt: c.inputLimit.emptyAt,
		Sock: c.sock, IP: c.peer.ip, Port: c.peer.port, Ticket: c.ticket, State: c.state, LingerRounds: c.lingerRounds,
		PeerClosed: c.peerClosed, Throttled: c.throttled, WasThrottled: c.wasThrottled, AwaitsHeader: c.awaitsHeader,
	}
	if c.unsent != nil {
		saved.Unsent = *c.unsent
	}
	return saved
}

func (saved *state) encode() ([]byte, error) {
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(saved)
	parts := [][]byte{b.Bytes()}
	for _, l := range saved.Loops {
		parts = append(parts, l.bytes)
	}
	return slices.Concat(parts...), err
}

func (saved *state) descriptors() (fds []int) {
	for _, l := range saved.Listeners {
		fds = append(fds, l.FD)
	}
	for _, l := range saved.Loops {
		fds = append(fds, l.fds...)
	}
	return fds
}

// decodeState returns nil if c has no state.
func decodeState(c *Config) (saved *state, err error) {
	if c.State == nil {
		return nil, nil
	}
	rest := bytes.NewBuffer(c.State)
	if err := gob.NewDecoder(rest).Decode(&saved); err != nil {
		return nil, fmt.Errorf("the state cannot be read: %w", err)
	}
	switch was, is := dialectflag.Format(saved.Dialect), dialectflag.Format(c.Games.Dialect); {
	case saved.Version != stateVersion:
		return nil, fmt.Errorf("the state has version %d, and this server reads %d", saved.Version, stateVersion)
	case was != is:
		return nil, fmt.Errorf("the games are in the dialect %q, and this server has %q", was, is)
	case len(saved.Listeners) != len(c.Listeners) || len(saved.Loops) == 0:
		return nil, fmt.Errorf("the state has %d listeners and %d loops, and this server has %d listeners", len(saved.Listeners), len(saved.Loops), len(c.Listeners))
	}
	for i, l := range saved.Loops {
		if l.Size < 0 || l.Size > rest.Len() {
			return nil, fmt.Errorf("the state cannot be read: %w", io.ErrUnexpectedEOF)
		}
		saved.Loops[i].bytes = rest.Next(l.Size)
	}
	return saved, nil
}

// restore gives a new server's loops their sessions and connections. In a trial it leaves the sockets out.
func (s *Server) restore(saved *state, trial bool) error {
	s.roomSalt, s.pausedAt = saved.RoomSalt, new(saved.PausedAt)
	s.duelTurn.Store(saved.DuelTurn)
	if len(saved.Bans) > 0 && s.store != nil {
		s.store.AssumeBans(saved.Bans)
	}
	restoreCounters(s.Counters.byName(), saved.Counters)
	return s.forEachLoop(func(i int, l *loop) (err error) {
		restoreCounters(l.ticks.byName(), saved.Loops[i].Counters)
		var conns []savedConn
		r := bytes.NewReader(saved.Loops[i].bytes)
		if err := gob.NewDecoder(r).Decode(&conns); err != nil {
			return fmt.Errorf("the state cannot be read: %w", err)
		}
		if l.shard, err = shard.Load(s.games, r); err != nil {
			return err
		}
		for _, c := range conns {
			if trial {
				c.Sock = noSocket
			}
			if err := l.restoreConn(&c); err != nil {
				return err
			}
		}
		return nil
	})
}

func (l *loop) restoreConn(saved *savedConn) error {
	c := conn{
		session: l.shard.Session(saved.Session), decoder: saved.Decoder, closeDeadline: saved.CloseDeadline, inputLimit: rateLimiter{saved.InputEmptyAt},
		sock: saved.Sock, interest: poller.Read, peer: address{saved.IP, saved.Port}, ticket: saved.Ticket, state: saved.State,
		lingerRounds: saved.LingerRounds, peerClosed: saved.PeerClosed, throttled: saved.Throttled, wasThrottled: saved.WasThrottled,
		awaitsHeader: saved.AwaitsHeader,
	}
	if c.session == nil {
		return fmt.Errorf("the state is damaged: a connection has the session %d, which is not there", saved.Session)
	}
	if len(saved.Unsent) > 0 {
		c.unsent = new(saved.Unsent)
	}
	l.server.admission.Restore(c.ticket, c.peer.Addr())
	l.add(c)
	return nil
}
