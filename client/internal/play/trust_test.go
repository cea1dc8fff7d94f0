package play

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/link/trust"
	"netsnake/client/internal/play/model"
	"netsnake/wire"
	"netsnake/wire/live"
	"netsnake/wire/secure"
)

var (
	ourKey   = secure.NewServerKey([secure.KeySize]byte{1: 1}, true)
	otherKey = secure.NewServerKey([secure.KeySize]byte{1: 2}, true)

	errUnknown = errors.New("not our server")
)

// An encryptingServer is a Conn that plays the server's part in a handshake.
type encryptingServer struct {
	*Controller
	connected []string
	sent      bytes.Buffer // by the client, on its latest connection
}

// startTrusting starts a game for a player who knows host:1 by ourKey, and no other address.
func startTrusting(name string) *encryptingServer {
	s := new(encryptingServer)
	r := Request{Join: wire.Join{Name: name}, Addr: "host:1", Identity: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))}
	r.Stated.Dialect = wire.DefaultDialect()
	r.Trust = func(addr string, server secure.Server) error {
		if addr == "host:1" && server != ourKey.Server {
			return errUnknown
		}
		return nil
	}
	s.Controller = Start(r, s)
	return s
}

func (s *encryptingServer) Connect(to link.Target, _ []byte) {
	s.connected = append(s.connected, to.Addr)
	s.sent.Reset()
}

func (s *encryptingServer) Send(b []byte) { s.sent.Write(b) }

func (s *encryptingServer) hear(m wire.Message) {
	s.Receive([]link.Event{{Message: m}}, time.Unix(1, 0))
}

// handshake returns the client's request, or nil if it has made none.
func (s *encryptingServer) handshake(t *testing.T, key *secure.ServerKey) (request wire.Message, binding []byte) {
	welcome := wire.AppendMessage(nil, wire.Welcome{Live: live.Version, Encryption: wire.EncryptionVersion})
	output := bytes.NewBuffer(bytes.Clone(welcome))
	decoder := live.NewDecoder(output)
	p, _ := decoder.Receive()
	s.hear(p.Message)
	_, offer, _ := wire.NewDecoder(&s.sent).Receive()
	reply, encrypted, err := key.Answer(welcome[4:], offer.(wire.Handshake))
	if err != nil {
		t.Fatal(err)
	}
	output.Write(wire.AppendMessage(nil, reply))
	p, _ = decoder.Receive()
	s.hear(p.Message)
	plaintext, _ := encrypted.Open(nil, s.sent.Bytes())
	_, request, _ = wire.NewDecoder(bytes.NewReader(plaintext)).Receive()
	return request, encrypted.Binding
}

func TestKeyIsProvedOnlyForAName(t *testing.T) {
	for name, proved := range map[string]bool{"alice": true, "": false} {
		request, binding := startTrusting(name).handshake(t, ourKey)
		if join := request.(wire.Join); join.Holds(binding, name) != proved || (join.Key != "") != proved {
			t.Errorf("as %q it sent %+v", name, join)
		}
	}
}

func TestANodeMustHaveTheKeyOfTheServerThatNamedIt(t *testing.T) {
	for key, trusted := range map[*secure.ServerKey]bool{ourKey: true, otherKey: false} {
		s := startTrusting("alice")
		s.handshake(t, ourKey)
		s.hear(wire.Goodbye{Reason: wire.Moved, Node: "node:2"})
		request, _ := s.handshake(t, key)
		if err := s.Game().Outcome.Err; (request != nil) != trusted || (err == nil) != trusted || len(s.connected) != 2 {
			t.Errorf("trusted is %t: it connected to %v, sent %v, and ended with %v", trusted, s.connected, request, err)
		}
	}
}

func TestRedirectBeforeTheHandshakeIsNotFollowed(t *testing.T) {
	s := startTrusting("alice")
	s.hear(wire.Welcome{Live: live.Version, Encryption: wire.EncryptionVersion})
	s.hear(wire.Goodbye{Reason: wire.Moved, Node: "node:2"})
	if len(s.connected) != 1 || s.Game().Outcome.Err == nil {
		t.Errorf("it connected to %v", s.connected)
	}
}

func TestKnownServerCannotDropEncryption(t *testing.T) {
	onlyEncrypted := func(_ string, server secure.Server) error {
		if server == trust.Unencrypted {
			return errUnknown
		}
		return nil
	}
	for name, pose := range map[string]func(*fakeServer){
		"a stripped offer": func(p *fakeServer) { p.welcome() },
		"release 1.1.0":    func(p *fakeServer) { p.hear(wire.Welcome{Live: 1}) },
		"a C server":       func(p *fakeServer) { p.start().move(strings.Repeat(">", 8)) },
		"a short C game":   func(p *fakeServer) { p.start().take(link.Event{End: true}) },
	} {
		p := newFakeServer(Request{Join: wire.Join{Name: "alice"}, Trust: onlyEncrypted})
		pose(p)
		if !errors.Is(p.Outcome.Err, errUnknown) || p.Started || p.sent != "" {
			t.Errorf("%s: it sent %q, and ended with %v", name, p.sent, p.Outcome.Err)
		}
	}

	p := newFakeServer(Request{Trust: onlyEncrypted}).start()
	p.now = p.now.Add(time.Minute)
	p.take(p.frame(), link.Event{Message: wire.Welcome{Live: live.Version, Encryption: wire.EncryptionVersion}})
	if p.Stage == model.Over {
		t.Errorf("a welcome that was only late ended the game with %v", p.Outcome.Err)
	}
}
