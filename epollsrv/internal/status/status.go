// Package status owns the HTTP pages by which a server is watched: who is
// playing, the scores, health, metrics and, if asked for, profiles.
//
// It knows the server only as a Source.
package status

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/store"
)

const (
	// maxConnections keeps the pages within the files that a server leaves over.
	maxConnections = 16

	// maxRequestBytes bounds a request's header, and again its body.
	maxRequestBytes = 8 << 10

	// headerSlack is what net/http reads beyond a server's MaxHeaderBytes.
	headerSlack = 4096

	// requestEvery paces the pages, so that their readers cannot take the games' processors.
	requestEvery = 10 * time.Millisecond
)

// A connection carries one request, and has timeLimit for it and again for the answer. A
// profile gets its own length on top. It is a variable so that tests need not sit it out.
var timeLimit = 5 * time.Second

// A Source is what the pages show.
type Source struct {
	Stats   func() epollsrv.Stats
	Playing func() []epollsrv.Player
	Health  func() error          // nil if all is well
	Store   func() *store.Summary // nil if no scores are kept
}

// Pages are being served.
type Pages struct {
	server   *http.Server
	listener net.Listener
}

// Serve serves the pages on a listener until they are closed.
func Serve(listener net.Listener, source Source, profiles bool, log *slog.Logger) *Pages {
	limited := newLimitListener(listener, maxConnections)
	server := &http.Server{
		Handler:     limitRequests(routes(source, profiles)),
		ReadTimeout: timeLimit, WriteTimeout: timeLimit, MaxHeaderBytes: maxRequestBytes - headerSlack,
		ConnState: limited.trackState,
		ErrorLog:  slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	server.SetKeepAlivesEnabled(false)
	go func() {
		if err := server.Serve(limited); !errors.Is(err, http.ErrServerClosed) {
			log.Error("the status pages failed", "error", err)
		}
	}()
	return &Pages{server, listener}
}

// Addr returns where the pages are.
func (p *Pages) Addr() net.Addr { return p.listener.Addr() }

// Close stops serving, and cuts off any request in progress.
func (p *Pages) Close() { _ = p.server.Close() }

// limitRequests paces all but /healthz, waits little for a body, and refuses a large one.
func limitRequests(next http.Handler) http.Handler {
	turns := time.Tick(requestEvery) // it costs nothing while nobody waits for it
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/healthz" {
			<-turns
		}
		if r.ContentLength != 0 { // net/http waits for the body before it closes, even if no page reads it
			_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(requestGrace)) // fails only if the client has gone
		}
		if r.ContentLength < 0 || r.ContentLength > maxRequestBytes {
			http.Error(w, "a body must state its length, of up to 8 KiB", http.StatusRequestEntityTooLarge)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func routes(source Source, profiles bool) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector(source.Stats), collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))

	mux := http.NewServeMux()
	mux.Handle("GET /{$}", frontHandler(source))
	mux.Handle("GET /scores.json", scoresHandler(source))
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{
		DisableCompression: true, // a compressor takes as much memory as a thousand players
	}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if err := source.Health(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		} else {
			_, _ = fmt.Fprintln(w, "ok") // fails only if the client has gone
		}
	})
	if profiles {
		mux.HandleFunc("/debug/pprof/", pprof.Index)
		mux.HandleFunc("/debug/pprof/cmdline", serveCommandLine)
		mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
		mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
		mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	}
	return mux
}

var urlCredentials = regexp.MustCompile(`://[^\x00]*@`)

// serveCommandLine is pprof.Cmdline without the password that a URL may have.
func serveCommandLine(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = fmt.Fprint(w, urlCredentials.ReplaceAllString(strings.Join(os.Args, "\x00"), "://")) // fails only if the client has gone
}
