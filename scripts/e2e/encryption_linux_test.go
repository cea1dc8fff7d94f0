package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// A capture keeps each stream that a relay carries.
type capture struct {
	mu      sync.Mutex
	streams [][]byte
}

type capturedStream struct {
	*capture
	index int
}

func (c *capture) tap() io.WriteCloser {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.streams = append(c.streams, nil)
	return capturedStream{c, len(c.streams) - 1}
}

func (s capturedStream) Write(b []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.streams[s.index] = append(s.streams[s.index], b...)
	return len(b), nil
}

func (capturedStream) Close() error { return nil }

// shows reports whether a text is there as it is, in hex, or anywhere within something in base64.
func (c *capture) shows(text string) bool {
	inHex := hex.EncodeToString([]byte(text))
	spellings := []string{text, inHex, strings.ToUpper(inHex)}
	for skip := range 3 {
		wholeGroups := []byte(text[skip:][:(len(text)-skip)/3*3])
		spellings = append(spellings, base64.StdEncoding.EncodeToString(wholeGroups), base64.URLEncoding.EncodeToString(wholeGroups))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	all := string(slices.Concat(c.streams...))
	return slices.ContainsFunc(spellings, func(spelling string) bool { return strings.Contains(all, spelling) })
}

// The token and the signature are known only to the two ends, so this looks for the fields that carry them.
func TestACaptureOfAWholeGameShowsNoSecret(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, strings.Fields("--delay 50ms"+endlessListener)...)
	var captured capture
	relay := rig.NewRelay(t, server.Addr(), 0, captured.tap)
	term := netsnake(t, relay.Addr, "--name", "annabella", "--mode", "arena", "--room", "thehideout")
	term.WaitFor("annabella")
	relay.Reset()
	server.WaitLog("msg=resumed")
	term.Watch("the end of the game", func(screen string) bool {
		term.Press("Enter")
		return strings.Contains(screen, "play again")
	})
	quit(t, term)
	server.WaitLog(`msg=left .*name=annabella`)

	if !captured.shows(`"type":"handshake"`) {
		t.Error("the capture lacks even the handshake")
	}
	for _, secret := range []string{"annabella", "thehideout", `"token":"`, `"key":"`, `"signature":"`} {
		if captured.shows(secret) {
			t.Errorf("the capture has %s", secret)
		}
	}
}

// A recordFault is given two records in a row, each with its length, and returns what to send in their place.
type recordFault func(a, b []byte) []byte

func TestASpoiltRecordEndsTheLinkAndThePlayerResumes(t *testing.T) {
	t.Parallel()
	faults := map[string]recordFault{
		"altered":   func(a, b []byte) []byte { return slices.Concat(a[:2], []byte{^a[2]}, a[3:], b) },
		"repeated":  func(a, b []byte) []byte { return slices.Concat(a, a, b) },
		"reordered": func(a, b []byte) []byte { return slices.Concat(b, a) },
		"cut short": func(a, b []byte) []byte { return slices.Concat(a[:len(a)-1], b) },
		"too long":  func(a, b []byte) []byte { return slices.Concat([]byte{0xff, 0xff}, a[2:], b) },
	}
	for name, fault := range faults {
		t.Run(name+" on its way to the server", func(t *testing.T) {
			t.Parallel()
			playThroughFault(t, fault, nil).WaitLog(`msg="link lost" .*a record was damaged or forged`)
		})
		t.Run(name+" on its way to the client", func(t *testing.T) {
			t.Parallel()
			playThroughFault(t, nil, fault)
		})
	}
}

// playThroughFault spoils a game's first connection, and waits until the game has gone on over another and been left.
func playThroughFault(t *testing.T, toServer, toClient recordFault) *rig.Server {
	t.Helper()
	server := rig.Netsnaked(t, strings.Fields("--delay 120ms"+endlessListener)...)
	spoil := make(chan [2]recordFault, 1)
	spoil <- [...]recordFault{toServer, toClient}
	close(spoil)
	addr := mockServer(t, func(client net.Conn) {
		defer client.Close()
		upstream, err := net.Dial("tcp", server.Addr())
		if err != nil {
			return
		}
		faults := <-spoil
		go func() {
			defer upstream.Close()
			passRecords(upstream, client, faults[0], func(from io.Reader) (wire.Message, error) { return rig.NextRequest(from, io.Discard) })
		}()
		passRecords(client, upstream, faults[1], func(from io.Reader) (wire.Message, error) {
			_, m, err := wire.NewDecoder(from).Receive()
			return m, err
		})
	})
	term := netsnake(t, addr, "--mode", "wrap", "--name", "ann")
	term.Watch("the game to be resumed", func(string) bool {
		term.Press("Up", "Right") // so that holding a record back until the next is no long silence
		return strings.Contains(server.Log(), "msg=resumed")
	})
	steerUp(term)
	quit(t, term)
	server.WaitLog(`msg=left .*name=ann`)
	return server
}

// passRecords carries one direction of a connection, whose messages next can read. A fault gets the third record and the fourth.
func passRecords(to io.Writer, from io.Reader, fault recordFault, next func(io.Reader) (wire.Message, error)) {
	if fault != nil {
		passing := io.TeeReader(from, to)
		for encrypted := false; !encrypted; {
			m, err := next(passing)
			if err != nil {
				return
			}
			_, encrypted = m.(wire.Handshake)
		}
		readRecord(passing)
		readRecord(passing)
		a, b := readRecord(from), readRecord(from)
		if b == nil {
			return
		}
		from = io.MultiReader(bytes.NewReader(fault(a, b)), from)
	}
	_, _ = io.Copy(to, from)
}

// readRecord returns nil at the end of the stream.
func readRecord(r io.Reader) []byte {
	length := make([]byte, 2)
	if _, err := io.ReadFull(r, length); err != nil {
		return nil
	}
	body := make([]byte, binary.BigEndian.Uint16(length))
	if _, err := io.ReadFull(r, body); err != nil {
		return nil
	}
	return slices.Concat(length, body)
}
