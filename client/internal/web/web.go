// Package web owns serving the browser's client, and relaying its WebSockets to one game server.
//
// It knows nothing of flags, or of the bytes that it relays: the link is encrypted from the page to the server.
package web

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"netsnake/client/internal/proxy"
)

const (
	// requestTimeout is how long a request may take to come, and so how long a connection may be idle.
	requestTimeout = 10 * time.Second

	// downloadTimeout is enough for the client at 100 kbit/s.
	downloadTimeout = 5 * time.Minute

	// downloadPeriod is the time in which one address may download the client MaxPerAddr times.
	downloadPeriod = 10 * time.Minute

	// maxHeaders leaves room for the cookies of other sites on the same host.
	maxHeaders = 32 << 10

	// contentPolicy lets the page load nothing from elsewhere, and lets no other page frame it.
	contentPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

// Config describes a web server. Start from DefaultConfig.
type Config struct {
	Site Site
	Dial proxy.Dialer

	// URL, if it is not empty, is the page's address behind a proxy. A page of any other name may then not play.
	URL string

	// TrustedProxies are those whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix

	MaxConns int // in all; at least 1

	// MaxPerAddr limits, for one IPv4 address or IPv6 /64, each of these: connections, running requests,
	// requests in a second, and downloads of the client in downloadPeriod. It is 0 for no limit.
	MaxPerAddr int

	Log *slog.Logger
}

// DefaultConfig trusts a proxy on loopback, logs nothing, and lets 100 pupils behind one address load the page at once.
func DefaultConfig() Config {
	loopback := []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("::1/128")}
	return Config{TrustedProxies: loopback, MaxConns: 4096, MaxPerAddr: 512, Log: slog.New(slog.DiscardHandler)}
}

type server struct {
	Config
	running             openCounts
	requests, downloads *tokenBuckets

	working  sync.WaitGroup // has each connection, and each relay
	warnings rate.Sometimes // of refusals, which anybody can cause at will
}

// connKey finds a request's *limitedConn in its context.
type connKey struct{}

// Serve takes connections until ctx ends, or the listener fails. It then closes that, and every connection.
func Serve(ctx context.Context, listener *net.TCPListener, c Config) error {
	s := &server{Config: c, warnings: rate.Sometimes{Interval: time.Second}}
	s.requests = newTokenBuckets(c.MaxPerAddr, time.Second)
	s.downloads = newTokenBuckets(c.MaxPerAddr, downloadPeriod)
	defer s.working.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	httpServer := &http.Server{
		Handler: s, ReadTimeout: requestTimeout, WriteTimeout: downloadTimeout, MaxHeaderBytes: maxHeaders,
		ErrorLog:    slog.NewLogLogger(c.Log.Handler(), slog.LevelWarn),
		ConnState:   s.trackConn,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, connKey{}, conn)
		},
	}
	context.AfterFunc(ctx, func() { _ = httpServer.Close() })
	err := httpServer.Serve(&limitedListener{TCPListener: listener, ctx: ctx, server: s})
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// trackConn hears of a new connection before http.Server.Serve can return, so none is added to working while Serve waits.
func (s *server) trackConn(_ net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		s.working.Add(1)
	case http.StateClosed, http.StateHijacked:
		s.working.Done()
	}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", contentPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	conn := r.Context().Value(connKey{}).(*limitedConn)
	if r.ContentLength != 0 { // package http would wait for the body after this returns, when the request no longer counts
		w.Header().Set("Connection", "close")
		_ = conn.SetReadDeadline(time.Now()) // it fails only when closed
	}
	client := s.clientOf(conn.peer, r)
	if !s.requests.take(client.Addr(), time.Now()) || !s.running.take(client.Addr(), s.MaxPerAddr) {
		s.refuse(w, client, http.StatusTooManyRequests, "too many requests from one address")
		return
	}
	defer s.running.release(client.Addr())
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "only GET and HEAD are allowed", http.StatusMethodNotAllowed)
	case r.URL.Path == "/play":
		s.relay(w, r, conn, client)
	default:
		s.serveFile(w, r, client)
	}
}

// clientOf returns the player's address. Each proxy adds its own peer at the end
// of X-Forwarded-For, so that is believed from the right, as far as they are trusted.
func (s *server) clientOf(peer netip.AddrPort, r *http.Request) netip.AddrPort {
	client := peer.Addr()
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		addr, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !s.trusts(client) {
			break
		}
		client = addr.Unmap().WithZone("")
	}
	return netip.AddrPortFrom(client, peer.Port())
}

func (s *server) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(s.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(addr) })
}

// refuse tells the client and the log why, and has the connection closed.
func (s *server) refuse(w http.ResponseWriter, client netip.AddrPort, status int, why string) {
	s.logRefusal(client, why)
	w.Header().Set("Connection", "close")
	http.Error(w, why, status)
}

func (s *server) logRefusal(client netip.AddrPort, why string) {
	s.warnings.Do(func() { s.Log.Warn("refused a browser", "client", client, "cause", why) })
}
