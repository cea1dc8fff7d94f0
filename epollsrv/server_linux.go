package epollsrv

import (
	"cmp"
	"context"
	"log/slog"
	"net/netip"
	"slices"
	"sync"
	"time"

	"netsnake/epollsrv/internal/loop"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// minConnRate lets 100 pupils behind one address each start a game every 2 s.
const minConnRate = 64

func listen(c Config) (*Server, error) {
	s, err := loop.Listen(c.loopConfig())
	if err != nil {
		return nil, err
	}
	if c.Operator != nil {
		c.Operator.Server = s
	}
	return &Server{
		addrs: s.Addrs, run: sync.OnceValue(s.Run), drain: s.Drain, stop: s.Stop, health: s.Health,
		stats:   func() Stats { return statsOf(s) },
		playing: func() []Player { return convert(s.Playing(), func(p loop.Player) Player { return Player(p) }) },
	}, nil
}

// loopConfig restates c for package loop, which cannot import this one.
func (c Config) loopConfig() loop.Config {
	config := loop.Config{
		Listeners: convert(c.Listeners, func(l Listener) loop.Listener {
			return loop.Listener{Addr: l.Addr, Mode: cmp.Or(l.Mode, wire.Solo), Room: l.Room, Proxy: l.Proxy}
		}),
		Games: *c.games(), Loops: c.Loops, MaxPlayers: c.MaxPlayers, MaxPerAddr: c.MaxPerAddr, MaxConnRate: c.connRate(),
		Log: cmp.Or(c.Logger, slog.New(slog.DiscardHandler)).Handler(),
	}
	if config.TrustedProxies = slices.Clone(c.TrustedProxies); len(c.TrustedProxies) == 0 {
		config.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("::1/128")}
	}
	if c.Leaderboard != nil {
		config.Leaderboard = outsideBoard{c.Leaderboard}
	}
	if link := c.Operator; link != nil {
		config.Cluster, config.State, config.Trial, config.SpoolDir = link.Cluster, link.State, link.Trial, link.SpoolDir
		if link.Store != nil {
			config.Leaderboard = link.Store
		}
	}
	return config
}

// An outsideBoard makes a caller's Leaderboard one for package loop.
type outsideBoard struct{ Leaderboard }

func (b outsideBoard) Record(_ context.Context, games []store.Game) ([]store.Outcome, error) {
	ranks, err := b.Leaderboard.Record(convert(games, func(g store.Game) Score { return Score{Table: g.Table.Table, Name: g.Name, Points: g.Points} }))
	return convert(ranks, func(rank int) store.Outcome { return store.Outcome{Rank: rank} }), err
}

func (b outsideBoard) Tables() []store.Table {
	return convert(b.Leaderboard.Tables(), func(s wire.Scores) store.Table {
		return store.Table{TableID: store.TableID{Table: s.Table}, Entries: s.Entries}
	})
}

func convert[From, To any](values []From, f func(From) To) (converted []To) {
	for _, value := range values {
		converted = append(converted, f(value))
	}
	return converted
}

func statsOf(server *loop.Server) Stats {
	c := &server.Counters
	s := Stats{
		Players: int(c.Players.Load()), Connections: int(c.Connections.Load()), Rooms: server.Rooms(),
		MaxPlayers: server.MaxPlayers, MaxConnRate: server.MaxConnRate, Draining: server.Draining(),
		RefusedFull: c.RefusedFull.Load(), RefusedAddress: c.RefusedAddress.Load(), RefusedRate: c.RefusedRate.Load(),
		Throttled: c.Throttled.Load(), BadMessages: c.BadMessages.Load(), Stalled: c.Stalled.Load(), Panics: c.Panics.Load(),
		AcceptErrors: c.AcceptErrors.Load(), LostScores: c.LostScores.Load(), DroppedLogs: server.DroppedLogs(),
		TicksWithin: map[time.Duration]int64{},
	}
	for ticks := range server.TickCounters() {
		s.addTicks(ticks)
	}
	return s
}

func (s *Stats) addTicks(c *loop.TickCounters) {
	s.Frames += c.Frames.Load()
	s.SkippedFrames += c.Skipped.Load()
	s.LateSeconds += float64(c.LateMicros.Load()) / 1e6
	var within int64
	for i, bound := range loop.LatenessBounds {
		within += c.Ticks[i].Load()
		s.TicksWithin[bound] += within
	}
	s.Ticks += within + c.Ticks[len(loop.LatenessBounds)].Load()
}

// connRate returns the limit that MaxConnRate stands for, or 0 for none.
func (c Config) connRate() int {
	if c.MaxConnRate == 0 && c.MaxPerAddr > 0 {
		return max(c.MaxPerAddr/4, minConnRate)
	}
	return max(c.MaxConnRate, 0)
}
