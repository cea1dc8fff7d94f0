package status

import (
	"errors"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

// While a newcomer waits for room, the open connections get only this long for their
// requests, and one of them only this long for its answer.
const (
	requestGrace = 50 * time.Millisecond
	answerGrace  = time.Second
)

// A limitListener is a TCP listener that serves only so many connections at once. One more
// waits in Accept, and the rest in the kernel, where they take no file.
type limitListener struct {
	net.Listener
	open   chan struct{} // one for each connection
	closed chan struct{}
	once   sync.Once

	mu                 sync.Mutex
	reading, answering []net.Conn // the oldest first
}

func newLimitListener(inner net.Listener, connections int) *limitListener {
	return &limitListener{Listener: inner, open: make(chan struct{}, connections), closed: make(chan struct{})}
}

// A temporaryError makes an http.Server accept again. It would stop for good after
// most of the errors that belong to one connection, such as EPROTO.
type temporaryError struct{ error }

func (temporaryError) Temporary() bool { return true }
func (temporaryError) Timeout() bool   { return false }

func (l *limitListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if errors.Is(err, net.ErrClosed) {
		return nil, err
	} else if err != nil {
		return nil, temporaryError{err}
	}
	for waited := requestGrace; ; waited += requestGrace {
		select {
		case l.open <- struct{}{}:
			return conn, nil
		case <-l.closed:
			conn.Close()
			return nil, net.ErrClosed
		case <-time.After(requestGrace):
			l.makeRoom(waited)
		}
	}
}

// makeRoom ends idle connections. Each has been open for at least as long as the newcomer has waited.
func (l *limitListener) makeRoom(waited time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.reading {
		_ = conn.(*net.TCPConn).CloseRead() // Linux still delivers a request that has arrived
	}
	if n := len(l.answering); n > 0 && waited >= answerGrace {
		l.answering[n-1].Close() // the newest, since the oldest may be a profile
	}
}

// trackState must be the server's ConnState.
func (l *limitListener) trackState(conn net.Conn, state http.ConnState) {
	l.mu.Lock()
	defer l.mu.Unlock()
	same := func(other net.Conn) bool { return other == conn }
	l.reading, l.answering = slices.DeleteFunc(l.reading, same), slices.DeleteFunc(l.answering, same)
	switch state {
	case http.StateNew:
		l.reading = append(l.reading, conn)
	case http.StateActive:
		l.answering = append(l.answering, conn)
	case http.StateClosed:
		<-l.open
	}
}

func (l *limitListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return l.Listener.Close()
}
