package e2e

import (
	"bytes"
	"io"
	"net"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
	"netsnake/wire/secure"
)

// joinHostile has netsnake join a mock server under a name, and returns what that has gained from its first connection.
func joinHostile[Loot comparable](t *testing.T, serve func(net.Conn) Loot) Loot {
	t.Helper()
	gained := make(chan Loot, 1)
	addr := mockServer(t, func(conn net.Conn) {
		select {
		case gained <- serve(conn):
		default:
		}
	})
	netsnake(t, addr, "--name", "annabella", "--mode", "wrap")
	return rig.Receive(t, gained)
}

func asMessage(json string) []byte { return append(wire.AppendWord(nil, int32(-len(json))), json...) }

// welcomeOf returns the JSON of a server's.
func welcomeOf(t *testing.T, server *rig.Server) string {
	t.Helper()
	conn := server.Dial()
	defer conn.Close()
	_, _ = conn.Write([]byte(greeting))
	for decoder := wire.NewDecoder(conn); ; {
		_, m, err := decoder.Receive()
		must(t, err)
		if _, ok := m.(wire.Welcome); ok {
			return string(decoder.Text())
		}
	}
}

// answerTo returns "joined", or the text of the goodbye.
func answerTo(t *testing.T, conn net.Conn, request []byte) string {
	t.Helper()
	_, _ = conn.Write(request)
	for decoder := wire.NewDecoder(conn); ; {
		_, message, err := decoder.Receive()
		must(t, err)
		switch m := message.(type) {
		case wire.Joined:
			return "joined"
		case wire.Goodbye:
			return m.Text
		}
	}
}

func TestAServerThatRelaysTheHandshakeGainsNoProof(t *testing.T) {
	t.Parallel()
	honest := rig.Netsnaked(t, strings.Fields(endlessListener)...)
	type relayed struct{ opening, join string }
	seen := joinHostile(t, func(client net.Conn) relayed {
		upstream, err := net.Dial("tcp", honest.Addr())
		if err != nil {
			return relayed{}
		}
		defer upstream.Close()
		go func() { _, _ = io.Copy(client, upstream) }()
		var opening bytes.Buffer
		_, _ = rig.NextRequest(io.TeeReader(client, io.MultiWriter(&opening, upstream)), io.Discard)
		return relayed{opening.String(), string(readRecord(client))}
	})
	if seen.join == "" || strings.Contains(seen.opening+seen.join, "signature") {
		t.Fatalf("it has seen %q", seen)
	}

	// All that it can do with the sealed join is to send it after the same opening, on a connection of its own.
	own := honest.Dial()
	_, _ = own.Write([]byte(seen.opening))
	for decoder, answered := wire.NewDecoder(own), false; !answered; {
		_, m, err := decoder.Receive()
		must(t, err)
		_, answered = m.(wire.Handshake)
	}
	_, _ = own.Write([]byte(seen.join))
	honest.WaitLog(`client=` + own.LocalAddr().String() + ` .*a record was damaged or forged`)
}

func TestAProofThatAServerHasDecryptedIsOfNoUseOnAnother(t *testing.T) {
	t.Parallel()
	honest := rig.Netsnaked(t, strings.Fields(endlessListener)...)
	welcome := welcomeOf(t, honest)
	proof := joinHostile(t, func(conn net.Conn) wire.Proof {
		_, _ = conn.Write(asMessage(welcome))
		first, _ := rig.NextRequest(conn, io.Discard)
		offer, _ := first.(wire.Handshake)
		client, err := rig.AnswerHandshake(conn, secure.NewServerKey(secure.RandomKey(), true), []byte(welcome), offer)
		if err != nil {
			return wire.Proof{}
		}
		request, _ := rig.NextRequest(client, io.Discard)
		if join, ok := request.(wire.Join); ok && join.Holds(client.Link.Binding, "annabella") {
			return join.Proof
		}
		return wire.Proof{}
	})
	if proof == (wire.Proof{}) {
		t.Fatal("the client has proved nothing, even to the server that it has joined")
	}

	join := wire.AppendMessage(nil, wire.Join{Name: "annabella", Proof: proof})
	encrypted, _, err := rig.Encrypt(honest.Dial())
	must(t, err)
	if got := answerTo(t, encrypted, join); got != "the signature does not prove the key" {
		t.Errorf("on an encrypted link: %s", got)
	}
	if got := answerTo(t, honest.Dial(), append([]byte(greeting), join...)); got != "a key can be proved only on an encrypted link" {
		t.Errorf("in plain text: %s", got)
	}
}

func TestAServerThatDoesNotEncryptGainsNoProof(t *testing.T) {
	t.Parallel()
	welcome := welcomeOf(t, rig.Netsnaked(t, strings.Fields(endlessListener)...))
	const offer = `"live":2,"encryption":1`
	if !strings.Contains(welcome, offer) {
		t.Fatal("the welcome is", welcome)
	}
	for name, instead := range map[string]string{
		"it ignores the handshake":   offer,
		"it strips the offer":        `"live":2`,
		"it poses as 1.1.0":          `"live":1,"challenge":"ABCDEFGHIJKLMNOPQRSTUVWXYZ"`,
		"it adds a challenge to 2.0": `"live":2,"challenge":"ABCDEFGHIJKLMNOPQRSTUVWXYZ"`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sent := joinHostile(t, func(conn net.Conn) string {
				script := asMessage(strings.Replace(welcome, offer, instead, 1))
				script = wire.AppendMessage(script, wire.Joined{Mode: wire.Wrap, Speed: wire.Normal, Token: "token"})
				_, _ = conn.Write(wire.AppendMessage(script, wire.Goodbye{Reason: wire.Stopping}))
				all, _ := io.ReadAll(conn)
				return string(all)
			})
			if !strings.HasPrefix(sent, "SNK1") || strings.Contains(sent, `"signature"`) || strings.Contains(sent, `"key"`) {
				t.Errorf("the client sent %q", sent)
			}
		})
	}
}
