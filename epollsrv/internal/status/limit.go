package status

import (
	"net"
	"net/http"
	"sync"
)

// A limitListener is a listener that has only so many connections open at once. The rest
// wait in the kernel, where they take no file.
type limitListener struct {
	net.Listener
	open   chan struct{} // one for each connection
	closed chan struct{}
	once   sync.Once
}

func newLimitListener(inner net.Listener, connections int) *limitListener {
	return &limitListener{Listener: inner, open: make(chan struct{}, connections), closed: make(chan struct{})}
}

func (l *limitListener) Accept() (net.Conn, error) {
	select {
	case l.open <- struct{}{}:
	case <-l.closed:
		return nil, net.ErrClosed
	}
	conn, err := l.Listener.Accept()
	if err != nil {
		<-l.open
	}
	return conn, err
}

// trackState must be the server's ConnState.
func (l *limitListener) trackState(_ net.Conn, state http.ConnState) {
	if state == http.StateClosed {
		<-l.open
	}
}

func (l *limitListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return l.Listener.Close()
}
