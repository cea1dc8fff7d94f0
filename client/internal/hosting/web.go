package hosting

import (
	"context"
	"net"
	"strconv"

	"netsnake/client/internal/panics"
	"netsnake/client/internal/proxy"
	"netsnake/client/internal/web"
)

// webPort is tried first. It keeps clear of 8080, which a host's other programs may want.
const webPort = 8625

// A webServer lets phones join. Friends with netsnake can play even if it has failed.
type webServer struct {
	addr string // :PORT, or empty with an err
	err  error

	site     web.Site
	listener *net.TCPListener
	stop     func()
}

func listenForBrowsers() *webServer {
	w := &webServer{stop: func() {}}
	w.site, w.err = web.BuiltInSite()
	if w.err != nil {
		return w
	}
	for port := webPort; port < webPort+nearbyPorts; port++ {
		w.listener, w.err = net.ListenTCP("tcp", &net.TCPAddr{Port: port})
		if w.err == nil {
			w.addr = ":" + strconv.Itoa(port)
			w.stop = func() { _ = w.listener.Close() }
			return w
		}
	}
	return w
}

func (w *webServer) start(dial proxy.Dialer, catcher *panics.Catcher) {
	if w.err != nil {
		return
	}
	config := web.DefaultConfig()
	config.Site, config.Dial = w.site, dial
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	catcher.Go(func() {
		defer close(stopped)
		_ = web.Serve(ctx, w.listener, config) // if it fails, browsers find nothing there
	})
	w.stop = func() {
		cancel()
		<-stopped
	}
}
