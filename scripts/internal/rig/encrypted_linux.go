package rig

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"net"
	"slices"

	"netsnake/wire"
	"netsnake/wire/secure"
)

// An EncryptedConn is either end of an encrypted link. It reads and writes plain text.
type EncryptedConn struct {
	net.Conn
	Link      *secure.Link
	plaintext []byte // not yet read
}

func (c *EncryptedConn) Read(b []byte) (int, error) {
	for len(c.plaintext) == 0 {
		n, err := c.Conn.Read(b)
		if err != nil {
			return 0, err
		}
		c.plaintext, err = c.Link.Open(nil, b[:n])
		if err != nil {
			return 0, err
		}
	}
	n := copy(b, c.plaintext)
	c.plaintext = c.plaintext[n:]
	return n, nil
}

func (c *EncryptedConn) Write(b []byte) (int, error) {
	if _, err := c.Conn.Write(c.Link.Seal(nil, b)); err != nil {
		return 0, err
	}
	return len(b), nil
}

// Encrypt greets the server on a new connection, and does the client's side of a handshake.
func Encrypt(conn net.Conn) (_ *EncryptedConn, welcome wire.Welcome, err error) {
	offer := secure.NewOffer()
	if _, err := conn.Write(wire.AppendMessage(wire.AppendWord(nil, wire.Greeting), offer.Message())); err != nil {
		return nil, welcome, err
	}
	var welcomeText []byte
	for decoder := wire.NewDecoder(conn); ; {
		_, message, err := decoder.Receive()
		if err != nil {
			return nil, welcome, err
		}
		switch m := message.(type) {
		case wire.Welcome:
			welcome, welcomeText = m, bytes.Clone(decoder.Text())
		case wire.Goodbye:
			return nil, welcome, fmt.Errorf("the server said goodbye: %s", m.Text)
		case wire.Handshake:
			link, err := offer.Finish(welcomeText, m)
			return &EncryptedConn{Conn: conn, Link: link}, welcome, err
		}
	}
}

// ScoreOnce plays one solo game of frames on an encrypted link, in which it turns towards the row of the food.
// It proves the key, unless that is nil.
func (s *Server) ScoreOnce(join wire.Join, key ed25519.PrivateKey) (wire.Result, error) {
	socket, err := net.Dial("tcp", s.Addr())
	if err != nil {
		return wire.Result{}, err
	}
	defer socket.Close()
	conn, welcome, err := Encrypt(socket)
	if err != nil {
		return wire.Result{}, err
	}
	join.Mode = wire.Solo
	if key != nil {
		join.Proof = wire.Prove(key, conn.Link.Binding, join.Name)
	}
	_, _ = conn.Write(wire.AppendMessage(nil, join)) // the next read reports a broken link
	for decoder := wire.NewDecoder(conn); ; {
		f, m, err := decoder.Receive()
		if result, ok := m.(wire.Result); ok || err != nil {
			return result, err
		}
		if m == nil {
			row := int32(slices.Index(f.Cells, wire.Food) / welcome.Dialect.Cols)
			_, _ = conn.Write(wire.AppendWord(nil, int32("wds"[1+min(max(row-f.HeadX, -1), 1)])))
		}
	}
}
