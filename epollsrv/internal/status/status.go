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
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"netsnake/epollsrv"
	"netsnake/wire"
)

const (
	// maxConnections keeps the pages within the files that a server leaves over.
	maxConnections = 16

	maxHeaderBytes = 8 << 10
)

// A connection carries one request, and has timeLimit for it and again for the answer. A
// profile gets its own length on top. It is a variable so that tests need not sit it out.
var timeLimit = 5 * time.Second

// A Source is what the pages show.
type Source struct {
	Stats   func() epollsrv.Stats
	Playing func() []epollsrv.Player
	Tables  func() []wire.Scores // nil if no scores are kept
}

// Pages are being served.
type Pages struct {
	server   *http.Server
	listener net.Listener
}

// Serve serves the pages on addr until they are closed.
func Serve(addr string, source Source, profiles bool, log *slog.Logger) (*Pages, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, err
	}
	limited := newLimitListener(listener, maxConnections)
	server := &http.Server{
		Handler:     routes(source, profiles),
		ReadTimeout: timeLimit, WriteTimeout: timeLimit, MaxHeaderBytes: maxHeaderBytes,
		ConnState: limited.trackState,
		ErrorLog:  slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	server.SetKeepAlivesEnabled(false)
	go func() {
		if err := server.Serve(limited); !errors.Is(err, http.ErrServerClosed) {
			log.Error("the status pages failed", "error", err)
		}
	}()
	return &Pages{server, listener}, nil
}

// Addr returns where the pages are.
func (p *Pages) Addr() net.Addr { return p.listener.Addr() }

// Close stops serving, and cuts off any request in progress.
func (p *Pages) Close() { _ = p.server.Close() }

func routes(source Source, profiles bool) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector(source.Stats), collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))

	mux, front := http.NewServeMux(), &front{Source: source}
	mux.HandleFunc("GET /{$}", front.servePage)
	mux.HandleFunc("GET /scores.json", front.serveScores)
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{
		DisableCompression: true, // a compressor takes as much memory as a thousand players
	}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if source.Stats().Draining {
			http.Error(w, "draining", http.StatusServiceUnavailable)
		} else {
			_, _ = fmt.Fprintln(w, "ok") // fails only if the client has gone
		}
	})
	if profiles {
		mux.HandleFunc("/debug/pprof/", pprof.Index)
		mux.HandleFunc("/debug/pprof/cmdline", pprof.Cmdline)
		mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
		mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
		mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	}
	return mux
}
