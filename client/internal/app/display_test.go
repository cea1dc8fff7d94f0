package app

import (
	"context"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/term/key"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// stopOutput makes Show wait, as a terminal that nobody reads does.
func (p *fakePlayer) stopOutput() (resume func()) {
	stopped := make(chan struct{})
	p.stopped.Store(&stopped)
	return func() { close(stopped) }
}

func TestPasteIsDrawnOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := startApp(t, 80, nil)
		a.await("Play here")
		resume := a.stopOutput()
		a.press(key.Down)
		synctest.Wait()
		for range 50_000 {
			a.events <- Event{Key: 'x', Pasted: true}
		}
		a.press(key.Interrupt, key.Up, key.Enter) // with no dialer, a game would panic
		resume()
		if err := a.result(); err != nil || a.draws.Load() > 3 {
			t.Errorf("got %v after %d draws", err, a.draws.Load())
		}
	})
}

func TestCtrlLRepaintsWhileTypingToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := startApp(t, 80, nil)
		a.press(key.Redraw, key.Down, key.Enter)
		a.await("HOST:PORT")
		a.press('h', key.Redraw, 'i')
		a.await("hi_")
		a.events <- Event{Key: key.Redraw, Pasted: true}
		synctest.Wait()
		a.press(key.Interrupt)
		if err := a.result(); err != nil || a.repaints.Load() != 2 {
			t.Errorf("got %v after %d repaints, want 2", err, a.repaints.Load())
		}
	})
}

// A liveServer has one game on the live stream. Like netsnaked, it gives up on a silent client.
type liveServer struct {
	mode   wire.Mode
	game   *game.Game
	dials  atomic.Int32
	paused atomic.Bool
}

func (s *liveServer) dial(context.Context, link.Target) (net.Conn, error) {
	client, server := net.Pipe()
	if s.dials.Add(1) > 1 {
		return client, server.Close()
	}
	go s.read(server)
	go s.write(server)
	return client, nil
}

func (s *liveServer) read(conn net.Conn) {
	defer conn.Close()
	pause := string(wire.AppendMessage(nil, wire.Pause{Paused: true}))
	for b := make([]byte, 1024); conn.SetReadDeadline(time.Now().Add(live.DeadLink)) == nil; {
		n, err := conn.Read(b)
		if err != nil {
			return
		}
		if strings.Contains(string(b[:n]), pause) {
			s.paused.Store(true)
		}
	}
}

// write sends an update every 20 ms. In a shared game, one more spectator comes with each, up to 2,000.
func (s *liveServer) write(conn net.Conn) {
	b := wire.AppendMessage(nil, wire.Welcome{Dialect: wire.DefaultDialect(), Live: live.Version})
	b = wire.AppendMessage(b, wire.Joined{Mode: s.mode, Speed: wire.Normal, Token: "t"})
	snapshot := s.game.AppendReplica(nil)
	b = wire.AppendMessage((&live.Update{Snapshot: snapshot}).Append(b), wire.Countdown{Count: 3})
	for spectators := 0; ; spectators++ {
		if s.mode.Shared() {
			b = wire.AppendMessage(b, wire.Roster{Players: []wire.Player{{Name: "ann"}}, Spectators: min(spectators, 2000)})
		}
		if _, err := conn.Write(new(live.Update).Append(b)); err != nil {
			return
		}
		b = nil
		time.Sleep(20 * time.Millisecond)
	}
}

func newGame(t *testing.T, mode wire.Mode) *game.Game {
	create := game.New
	if mode.Shared() {
		create = game.NewArena
	}
	g, err := create(game.Config{Rows: 20, Cols: 30, Wrap: !mode.Shared(), Delay: time.Second, MinDelay: time.Second}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestStoppedOutputKeepsTheLinkAndCatchesUp(t *testing.T) {
	for mode, want := range map[wire.Mode]string{wire.Arena: "2000 watching", wire.Wrap: "Paus"} {
		synctest.Test(t, func(t *testing.T) {
			server := &liveServer{mode: mode, game: newGame(t, mode)}
			a := startApp(t, 100, server.dial, func(c *Config) { c.Request.Addr, c.Request.Plain = "host:1", true })
			time.Sleep(2 * time.Second)
			resume := a.stopOutput()
			time.Sleep(45 * time.Second)
			resume()
			a.await(want)
			a.press(key.Interrupt)
			if err := a.result(); err != nil || server.dials.Load() != 1 || server.paused.Load() == mode.Shared() {
				t.Errorf("%s: got %v after %d connections; paused: %v", mode, err, server.dials.Load(), server.paused.Load())
			}
			time.Sleep(time.Second) // for the server to end
		})
	}
}
