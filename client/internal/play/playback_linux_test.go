package play

import (
	"context"
	"net"
	"testing"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/model"
	"netsnake/epollsrv"
	"netsnake/wire"
)

// serve starts a server that takes several connections. Each is also sent to dialed.
func serve(t *testing.T) (_ link.Dialer, dialed <-chan net.Conn) {
	config := quickConfig()
	config.Listeners, config.Loops = []epollsrv.Listener{{Addr: "127.0.0.1:0"}}, 1
	server, err := epollsrv.Listen(config)
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = server.Serve() }()
	t.Cleanup(func() { _ = server.Shutdown(t.Context()) }) // which has ended, so this does not wait
	conns := make(chan net.Conn, 100)
	return func(ctx context.Context, _ link.Target) (net.Conn, error) {
		conn, err := link.DialTCP(ctx, server.Addrs()[0].String())
		conns <- conn
		return conn, err
	}, conns
}

func TestReplayGoesOnAfterALostLink(t *testing.T) {
	t.Parallel()
	dial, dialed := serve(t)
	conn, c := startOn(t, dial, Request{Join: wire.Join{Mode: wire.Wrap}, Addr: "host:1"})
	conn.playUntil(t, c, func(g *model.Game) bool { return g.Trail.Moves > 10 })
	(<-dialed).Close()
	conn.playUntil(t, c, func(g *model.Game) bool { return len(dialed) > 0 && g.Link.State != model.Reconnecting })
	c.request.Bot = true
	conn.playAndCrash(t, c)
	if r, _ := checkReplay(t, c); len(dialed) == 0 || r.End().Game().Trail.Moves != c.Game().Trail.Moves {
		t.Errorf("%d moves of %d, after %d more connections", r.End().Game().Trail.Moves, c.Game().Trail.Moves, len(dialed))
	}
}

func TestReplaysOfTwoLivesAndOfWatchingThem(t *testing.T) {
	t.Parallel()
	run, wait := allAtOnce(t)
	defer wait()
	for _, mode := range []wire.Mode{wire.Duel, wire.Arena, wire.World} {
		run(string(mode), func(t *testing.T) {
			dial, _ := serve(t)
			join := wire.Join{Mode: mode, Room: "den"}
			conn, player := startOn(t, dial, Request{Join: join, Addr: "host:1"})
			conn.playUntil(t, player, (*model.Game).Visible)
			watcherConn, watcher := startOn(t, dial, Request{Join: wire.Join{Room: "den"}, Addr: "host:1", Watch: true})
			watcherConn.playUntil(t, watcher, (*model.Game).Visible)
			rivalConn, rival := startOn(t, dial, Request{Join: join, Addr: "host:1"})

			// Nobody steers, so each life ends at a wall.
			asked := map[*Controller]time.Time{}
			for giveUp := time.Now().Add(time.Minute); player.Game().Lives < 2 && time.Now().Before(giveUp); time.Sleep(12 * time.Millisecond) { // so ticks come in batches
				for c, from := range map[*Controller]*realConn{player: conn, watcher: watcherConn, rival: rivalConn} {
					c.Receive(from.Take(), time.Now())
					if c.Game().Waiting() && time.Since(asked[c]) > 500*time.Millisecond {
						asked[c] = time.Now()
						c.Ready(false)
					}
				}
			}
			if err := player.Game().Outcome.Err; err != nil {
				t.Fatal(err)
			}
			player.Leave()
			watcher.Leave()
			if r, _ := checkReplay(t, player); r.End().Game().Lives != 2 || r.End().Game().OwnLife().Elapsed == 0 || r.LastLife == 0 || r.LastLife >= r.Length {
				t.Errorf("%d lives, the last from %v of %v: %+v", r.End().Game().Lives, r.LastLife, r.Length, r.End().Game().OwnLife())
			}
			if r, _ := checkReplay(t, watcher); !r.Watched || r.Steps < 10 {
				t.Errorf("the watcher's has %d steps, and %+v", r.Steps, r.Info)
			}
		})
	}
}
