package status

import (
	"net"
	"net/http"
	"sync"
)

// A gate is a listener that has only so many connections open at once. The rest
// wait in the kernel, where they take no file.
type gate struct {
	net.Listener
	open   chan struct{} // one for each connection
	closed chan struct{}
	once   sync.Once
}

func newGate(l net.Listener, connections int) *gate {
	return &gate{Listener: l, open: make(chan struct{}, connections), closed: make(chan struct{})}
}

func (g *gate) Accept() (net.Conn, error) {
	select {
	case g.open <- struct{}{}:
	case <-g.closed:
		return nil, net.ErrClosed
	}
	conn, err := g.Listener.Accept()
	if err != nil {
		<-g.open
	}
	return conn, err
}

// watch must be the server's ConnState.
func (g *gate) watch(_ net.Conn, state http.ConnState) {
	if state == http.StateClosed {
		<-g.open
	}
}

func (g *gate) Close() error {
	g.once.Do(func() { close(g.closed) })
	return g.Listener.Close()
}
