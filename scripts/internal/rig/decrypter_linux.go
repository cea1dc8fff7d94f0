package rig

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"testing"

	"netsnake/wire"
	"netsnake/wire/secure"
)

// Decrypter starts a proxy that ends encrypted links with a key of its own, and speaks plain text to a server on
// loopback. So its tap can read what the server sends to a real client. It takes the proof out of a join, since
// no server would accept that from it. It listens on a host, and returns the port.
func Decrypter(t *testing.T, host, server string, tap Tap) (port string) {
	t.Helper()
	l, err := net.Listen("tcp", net.JoinHostPort(host, "0"))
	check(t, err)
	t.Cleanup(func() { l.Close() })
	key := secure.NewServerKey(secure.RandomKey(), false)
	go func() {
		for client, err := l.Accept(); err == nil; client, err = l.Accept() {
			upstream, err := net.Dial("tcp", server)
			if err != nil {
				client.Close()
				continue
			}
			c := &decryptedConn{client.(*net.TCPConn), upstream.(*net.TCPConn), key, make(chan []byte, 1), make(chan *EncryptedConn, 1)}
			context.AfterFunc(t.Context(), c.close)
			go c.carryToClient(tap())
			go c.carryToServer()
		}
	}()
	_, port, err = net.SplitHostPort(l.Addr().String())
	check(t, err)
	return port
}

type decryptedConn struct {
	client, server *net.TCPConn
	key            *secure.ServerKey
	welcome        chan []byte         // its JSON
	encrypted      chan *EncryptedConn // the client's side, after the handshake
}

func (c *decryptedConn) close() {
	c.client.Close()
	c.server.Close()
}

// carryToClient makes one write of each read, so that the client gets the packets that the server would have sent it.
func (c *decryptedConn) carryToClient(tap io.WriteCloser) {
	defer func() { _, _ = c.client.CloseWrite(), tap.Close() }()
	defer close(c.welcome)
	from := io.TeeReader(c.server, tap)
	decoder := wire.NewDecoder(bufio.NewReader(io.TeeReader(from, c.client)))
	for welcomed := false; !welcomed; {
		_, m, err := decoder.Receive()
		if err != nil {
			return
		}
		_, welcomed = m.(wire.Welcome)
	}
	c.welcome <- decoder.Text()
	if to, ok := <-c.encrypted; ok {
		_, _ = io.Copy(to, from)
	}
}

func (c *decryptedConn) carryToServer() {
	defer close(c.encrypted)
	if err := c.decrypt(); err != nil && !errors.Is(err, io.EOF) {
		c.close()
	}
	_ = c.server.CloseWrite()
}

func (c *decryptedConn) decrypt() error {
	first, err := NextRequest(c.client, c.server)
	if err != nil {
		return err
	}
	offer, _ := first.(wire.Handshake) // Answer refuses an empty one
	client, err := AnswerHandshake(c.client, c.key, <-c.welcome, offer)
	if err != nil {
		return err
	}
	c.encrypted <- client
	request, err := NextRequest(client, c.server)
	if err != nil {
		return err
	}
	if join, ok := request.(wire.Join); ok {
		join.Proof = wire.Proof{}
		request = join
	}
	_, err = io.Copy(c.server, io.MultiReader(bytes.NewReader(wire.AppendMessage(nil, request)), client))
	return err
}

// NextRequest returns a client's next message, and writes the words that come before it to keys.
func NextRequest(client io.Reader, keys io.Writer) (wire.Message, error) {
	for {
		var word int32
		if err := binary.Read(client, binary.LittleEndian, &word); err != nil {
			return nil, err
		}
		encoded := wire.AppendWord(nil, word)
		if word < 0 {
			_, m, err := wire.NewDecoder(io.MultiReader(bytes.NewReader(encoded), client)).Receive()
			return m, err
		}
		if _, err := keys.Write(encoded); err != nil {
			return nil, err
		}
	}
}

// AnswerHandshake does the server's side of a handshake, with a client that has been sent the JSON of a welcome.
func AnswerHandshake(client net.Conn, key *secure.ServerKey, welcome []byte, offer wire.Handshake) (*EncryptedConn, error) {
	reply, link, err := key.Answer(welcome, offer)
	if err != nil {
		return nil, err
	}
	_, err = client.Write(wire.AppendMessage(nil, reply))
	return &EncryptedConn{Conn: client, Link: link}, err
}
