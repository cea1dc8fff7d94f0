package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"time"

	"github.com/coder/websocket"

	"netsnake/client/internal/proxy"
)

const (
	// maxMessage is four times the most that the page sends at once.
	maxMessage = 16 << 10

	// relayBuffer bounds the stale updates that the kernel queues for a slow browser.
	relayBuffer = 32 << 10

	// stallTimeout is how long either side may leave one write untaken. The page has given its link up long before.
	stallTimeout = 10 * time.Second

	dialTimeout = 5 * time.Second
)

// relay joins a WebSocket to a new connection to the game server, until either ends. Nothing in the request says where that leads.
func (s *server) relay(w http.ResponseWriter, r *http.Request, conn *limitedConn, client netip.AddrPort) {
	if !s.allowsOrigin(r) {
		s.refuse(w, client, http.StatusForbidden, fmt.Sprintf("a page of %.100q may not play here", r.Header.Get("Origin")))
		return
	}
	s.working.Add(1) // package http is about to forget the connection
	defer s.working.Done()
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // that skips only its own, laxer, check of the origin
	if err != nil {                                                                           // it has answered
		s.logRefusal(client, err.Error()[:min(len(err.Error()), 200)])
		return
	}
	defer func() { _ = socket.CloseNow() }()
	_ = conn.tcp.SetWriteBuffer(relayBuffer) // if not, the larger size holds
	socket.SetReadLimit(maxMessage)

	ctx, cancel := context.WithTimeout(r.Context(), dialTimeout)
	defer cancel()
	game, err := s.Dial(ctx, client, sameFamily(proxy.AddrPort(conn.LocalAddr()), client))
	if err != nil {
		s.warnings.Do(func() { s.Log.Error("cannot reach the game server", "error", err) })
		return
	}
	inputEnded := make(chan struct{})
	go func() {
		defer close(inputEnded)
		defer game.Close()
		copyInput(r.Context(), game, socket)
	}()
	_, _ = io.CopyBuffer(socketWriter{socket}, struct{ io.Reader }{game}, make([]byte, 4<<10)) // either side may have gone
	game.Close()
	_ = socket.Close(websocket.StatusNormalClosure, "") // a close with no handshake could lose the browser the last bytes
	<-inputEnded
}

// sameFamily returns the address that a client has reached, as a PROXY header can have it. Behind a proxy, IPv6 may have come by IPv4.
func sameFamily(local, client netip.AddrPort) netip.AddrPort {
	switch {
	case local.Addr().Is4() == client.Addr().Is4():
		return local
	case client.Addr().Is4():
		return netip.AddrPortFrom(netip.IPv4Unspecified(), local.Port())
	}
	return netip.AddrPortFrom(netip.IPv6Unspecified(), local.Port())
}

// copyInput returns when the socket fails, or the game stalls.
func copyInput(ctx context.Context, game net.Conn, socket *websocket.Conn) {
	for {
		_, message, err := socket.Read(ctx)
		if err != nil {
			return
		}
		_ = game.SetWriteDeadline(time.Now().Add(stallTimeout))                    // it fails only when closed, and then so does the write
		if _, err := game.Write(message); errors.Is(err, os.ErrDeadlineExceeded) { // after any other error, its last output may yet be read
			return
		}
	}
}

// A socketWriter sends each write as a message.
type socketWriter struct{ socket *websocket.Conn }

func (w socketWriter) Write(b []byte) (int, error) {
	ctx, cancel := context.WithTimeout(context.Background(), stallTimeout)
	defer cancel()
	return len(b), w.socket.Write(ctx, websocket.MessageBinary, b)
}
