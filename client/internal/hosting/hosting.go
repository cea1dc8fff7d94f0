// Package hosting owns a server for friends that runs inside the client, its announcement, and its web client.
//
// It knows nothing of screens. The server keeps no leaderboard and no log.
package hosting

import (
	"context"
	"crypto/ed25519"
	"net"
	"net/netip"
	"strconv"
	"sync"
	"sync/atomic"

	"netsnake/client/internal/panics"
	"netsnake/client/internal/ui"
	"netsnake/epollsrv"
	"netsnake/wire"
	"netsnake/wire/discovery"
)

// nearbyPorts is how many ports are tried from the default one up, before any free one is taken.
const nearbyPorts = 10

// A gameServer is the best server that this system can run.
type gameServer interface {
	Addrs() []netip.AddrPort
	Players() int
	Dial(ctx context.Context, from, to netip.AddrPort) (net.Conn, error) // a proxy.Dialer
	Close()
}

// A Server is open to the network, and announced, until it is stopped.
type Server struct {
	server        gameServer
	web           *webServer
	unannounced   atomic.Pointer[error]
	stopAnnounce  func()
	announceEnded sync.WaitGroup
}

// Start listens on every address, and announces the server under a name. Whoever has the key, which may be nil, is the host of every room.
func Start(name string, dialect wire.Dialect, key ed25519.PrivateKey, catcher *panics.Catcher) (*Server, error) {
	web := listenForBrowsers()
	server, err := listen(dialect, key, web.addr, catcher)
	if err != nil {
		web.stop()
		return nil, err
	}
	web.start(server.Dial, catcher)
	ctx, cancel := context.WithCancel(context.Background())
	s := &Server{server: server, web: web, stopAnnounce: cancel}
	s.unannounced.Store(new(error))
	s.announceEnded.Add(1)
	catcher.Go(func() {
		defer s.announceEnded.Done()
		discovery.Announce(ctx, discovery.Server{Name: name, Addr: server.Addrs()[0]}, func(err error) { s.unannounced.Store(&err) })
	})
	return s, nil
}

func listen(dialect wire.Dialect, key ed25519.PrivateKey, web string, catcher *panics.Catcher) (gameServer, error) {
	config := epollsrv.DefaultConfig()
	config.Dialect, config.Web = dialect, web
	if key != nil {
		config.HostKey = wire.Prove(key, nil, "").Key
	}
	for port := wire.DefaultPort; port < wire.DefaultPort+nearbyPorts; port++ {
		config.Listeners = []epollsrv.Listener{{Addr: ":" + strconv.Itoa(port)}}
		if server, err := startGames(config, catcher); err == nil { // each system has its own errors for a port that is taken
			return server, nil
		}
	}
	config.Listeners = []epollsrv.Listener{{Addr: ":0"}}
	return startGames(config, catcher)
}

// Status does not block.
func (s *Server) Status() ui.HostingStatus {
	port := s.server.Addrs()[0].Port()
	status := ui.HostingStatus{
		Local:   netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), port),
		Clients: s.server.Players(), Unannounced: *s.unannounced.Load(),
		Web: s.web.addr, NoWeb: s.web.err,
	}
	for _, addr := range discovery.LocalAddrs() {
		status.Addrs = append(status.Addrs, netip.AddrPortFrom(addr, port))
	}
	return status
}

// Stop ends every game, and waits up to 2 s for the players to hear of it.
func (s *Server) Stop() {
	s.stopAnnounce()
	s.server.Close()
	s.web.stop()
	s.announceEnded.Wait()
}
