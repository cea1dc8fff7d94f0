package rig

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A Tap is called for each new stream. What it returns gets all the bytes of that.
type Tap func() io.WriteCloser

// A Relay passes TCP connections on to a server on loopback, late by a round trip with 10% of
// jitter. Its kernel acknowledges what it holds back, so no packet is ever lost.
type Relay struct {
	Addr string

	server    string
	roundTrip time.Duration
	tap       Tap

	mu     sync.Mutex
	conns  []*relayedConn
	dark   bool
	source net.IP // the address that the server sees
}

type relayedConn struct {
	client, server *net.TCPConn // there is no server for one that began in the dark
	dark           atomic.Bool
}

// NewRelay starts a relay to a server's HOST:PORT. The tap may be nil, and gets each direction of each connection.
func NewRelay(t *testing.T, server string, roundTrip time.Duration, tap Tap) *Relay {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	r := &Relay{Addr: l.Addr().String(), server: server, roundTrip: roundTrip, tap: tap, source: net.IPv4(127, 0, 0, 1)}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for client, err := l.Accept(); err == nil; client, err = l.Accept() {
			r.connect(client.(*net.TCPConn))
		}
	}()
	t.Cleanup(func() {
		l.Close()
		<-stopped
		r.Reset()
	})
	return r
}

func (r *Relay) connect(client *net.TCPConn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := &relayedConn{client: client}
	r.conns = append(r.conns, c)
	if r.dark {
		return
	}
	server, err := (&net.Dialer{LocalAddr: &net.TCPAddr{IP: r.source}}).Dial("tcp", r.server)
	if err != nil {
		client.Close()
		return
	}
	c.server = server.(*net.TCPConn)
	go r.carry(c, c.client, c.server)
	go r.carry(c, c.server, c.client)
}

// carry passes one direction on. It ignores errors, since whoever reads the same socket meets them too.
func (r *Relay) carry(c *relayedConn, from io.Reader, to *net.TCPConn) {
	if r.tap != nil {
		tap := r.tap()
		defer func() { _ = tap.Close() }()
		from = io.TeeReader(from, tap)
	}
	line := NewDelayLine(r.roundTrip, func(data []byte) {
		switch {
		case c.dark.Load():
		case data == nil:
			_ = to.CloseWrite()
		default:
			_, _ = to.Write(data)
		}
	})
	_, _ = io.Copy(line, from)
	line.Close()
}

// Reset sends a reset to both ends of every connection, and loses what was on its way.
func (r *Relay) Reset() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range r.conns {
		for _, end := range []*net.TCPConn{c.client, c.server} {
			if end != nil {
				_ = end.SetLinger(0)
				end.Close()
			}
		}
	}
	r.conns = nil
}

// GoDark silences every connection for good, and tells neither end. So it does to new ones, until restore is called.
func (r *Relay) GoDark() (restore func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.dark = true
	r.silence()
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.dark = false
	}
}

// ChangeAddress silences every connection for good. New ones reach the server from the address that it returns.
func (r *Relay) ChangeAddress() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.source = net.IPv4(127, 0, 0, r.source.To4()[3]+1)
	r.silence()
	return r.source.String()
}

func (r *Relay) silence() {
	for _, c := range r.conns {
		c.dark.Store(true)
	}
}
