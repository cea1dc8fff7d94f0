package main

import (
	"context"
	"errors"
	"net"
	"strings"
	"syscall/js"

	"netsnake/client/internal/link"
)

// maxWaiting bounds the messages that the link has yet to read. It reads each before the next comes.
const maxWaiting = 256

var (
	errNoSocket  = errors.New("the page's host does not answer")
	errOtherNode = errors.New("the game is on another of the host's servers, which a browser cannot reach")
)

// dial is a link.Dialer. It returns one end of a pipe, which has the deadlines that a WebSocket lacks.
func dial(ctx context.Context, to link.Target) (net.Conn, error) {
	if to.Addr != server {
		return nil, errOtherNode
	}
	s := newSocket("ws" + strings.TrimPrefix(pageURL, "http") + "play")
	select {
	case <-s.opened:
	case <-s.closed:
		return nil, errNoSocket
	case <-ctx.Done():
		s.close()
		return nil, errNoSocket
	}
	near, far := net.Pipe()
	go s.receiveInto(far)
	go s.sendFrom(far)
	return near, nil
}

// A socket is a WebSocket whose events come on channels.
type socket struct {
	webSocket      js.Value
	opened, closed chan struct{}
	messages       chan []byte
	releases       []func() // of its listeners; nil once it is closed
}

func newSocket(url string) *socket {
	s := &socket{
		webSocket: window.Get("WebSocket").New(url),
		opened:    make(chan struct{}),
		closed:    make(chan struct{}),
		messages:  make(chan []byte, maxWaiting),
	}
	s.webSocket.Set("binaryType", "arraybuffer")
	s.releases = []func(){
		listen(s.webSocket, "open", func(js.Value) { close(s.opened) }),
		listen(s.webSocket, "message", s.queueMessage),
		listen(s.webSocket, "close", func(js.Value) { s.close() }),
	}
	return s
}

func (s *socket) queueMessage(event js.Value) {
	array := uint8Array.New(event.Get("data"))
	message := make([]byte, array.Length())
	js.CopyBytesToGo(message, array)
	select {
	case s.messages <- message:
	default:
		s.close()
	}
}

func (s *socket) close() {
	if s.releases == nil {
		return
	}
	for _, release := range s.releases {
		release()
	}
	s.releases = nil
	s.webSocket.Call("close")
	close(s.messages)
	close(s.closed)
}

func (s *socket) receiveInto(pipe net.Conn) {
	defer pipe.Close()
	for message := range s.messages {
		_, _ = pipe.Write(message) // it fails only if the link has been left
	}
}

func (s *socket) sendFrom(pipe net.Conn) {
	defer s.close()
	buffer := make([]byte, 4<<10)
	for {
		n, err := pipe.Read(buffer)
		if err != nil {
			return
		}
		s.webSocket.Call("send", copyToJS(buffer[:n]))
	}
}
