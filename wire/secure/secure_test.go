package secure

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/flynn/noise"
	"golang.org/x/crypto/chacha20poly1305"

	"netsnake/wire"
)

const welcome = `{"type":"welcome","version":1,"live":2,"encryption":1}`

func repeated(b byte) [KeySize]byte { return [KeySize]byte(bytes.Repeat([]byte{b}, KeySize)) }

// shake returns both ends of a link, which is the same each time.
func shake(t testing.TB) (client, server *Link, offer, reply wire.Handshake) {
	t.Helper()
	o, ephemeral := &Offer{repeated(1)}, repeated(2)
	reply, server, err := NewServerKey(repeated(3), true).answer([]byte(welcome), o.Message(), bytes.NewReader(ephemeral[:]))
	if err == nil {
		client, err = o.Finish([]byte(welcome), reply)
	}
	if err != nil {
		t.Fatal(err)
	}
	return client, server, o.Message(), reply
}

func TestTheVectorsInTheDocs(t *testing.T) {
	client, server, offer, reply := shake(t)
	seed := repeated(4)
	proof := wire.Prove(ed25519.NewKeyFromSeed(seed[:]), client.Binding, "ann")
	docs, err := os.ReadFile("../../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	joined := strings.Join(strings.Fields(string(docs)), "")
	for _, vector := range []string{
		welcome,
		base64.StdEncoding.EncodeToString(offer.Data),
		base64.StdEncoding.EncodeToString(reply.Data),
		client.Server.Fingerprint,
		hex.EncodeToString(client.Binding),
		hex.EncodeToString(client.Seal(nil, []byte("ping"))),
		hex.EncodeToString(client.Seal(nil, []byte("ping"))),
		hex.EncodeToString(server.Seal(nil, []byte("pong"))),
		proof.Key,
		proof.Signature,
	} {
		if !strings.Contains(joined, vector) {
			t.Errorf("the docs lack %s", vector)
		}
	}
}

func TestRecordsAreThoseOfTheNoiseLibrary(t *testing.T) {
	client, _, _, _ := shake(t)
	library := noise.UnsafeNewCipherState(suite, client.send.key, 0)
	for i := range 300 {
		text := fmt.Append(nil, "record ", i)
		if want, _ := library.Encrypt(nil, nil, text); !bytes.Equal(client.Seal(nil, text)[lengthSize:], want) {
			t.Fatalf("record %d differs", i)
		}
	}
}

func TestAChangedWelcomeOrReplyFailsTheHandshake(t *testing.T) {
	_, _, _, reply := shake(t)
	offer := Offer{repeated(1)}
	if _, err := offer.Finish([]byte(strings.Replace(welcome, "2", "1", 1)), reply); !errors.Is(err, ErrHandshake) {
		t.Errorf("with another welcome: %v", err)
	}
	for i := range reply.Data {
		changed := bytes.Clone(reply.Data)
		changed[i] ^= 1
		for _, data := range [][]byte{changed, reply.Data[:i]} {
			if _, err := offer.Finish([]byte(welcome), wire.Handshake{Data: data}); !errors.Is(err, ErrHandshake) {
				t.Fatalf("with byte %d changed or missing: %v", i, err)
			}
		}
	}
}

func TestABadOfferIsRefused(t *testing.T) {
	lowOrder, withPayload := make([]byte, KeySize), slices.Concat(NewOffer().Message().Data, []byte{0})
	for _, data := range [][]byte{nil, lowOrder, withPayload} {
		if _, _, err := NewServerKey(RandomKey(), false).Answer(nil, wire.Handshake{Data: data}); err == nil {
			t.Errorf("%x was answered", data)
		}
	}
}

func TestOnlyWholeRecordsInOrderAreOpened(t *testing.T) {
	for name, test := range map[string]struct {
		spoil func(a, b []byte) []byte
		want  string
		fails bool
	}{
		"as sent":   {func(a, b []byte) []byte { return slices.Concat(a, b) }, "onetwo", false},
		"cut short": {func(a, b []byte) []byte { return slices.Concat(a, b[:len(b)-1]) }, "one", false},
		"altered":   {func(a, b []byte) []byte { return slices.Concat(a, b[:2], []byte{^b[2]}, b[3:]) }, "one", true},
		"repeated":  {func(a, _ []byte) []byte { return slices.Concat(a, a) }, "one", true},
		"reordered": {func(a, b []byte) []byte { return slices.Concat(b, a) }, "", true},
		"too long":  {func(a, _ []byte) []byte { return slices.Concat(a, []byte{0x10, 0x11}) }, "one", true},
		"empty":     {func(_, _ []byte) []byte { return []byte{0, 16} }, "", true},
	} {
		client, server, _, _ := shake(t)
		got, err := server.Open(nil, test.spoil(client.Seal(nil, []byte("one")), client.Seal(nil, []byte("two"))))
		if string(got) != test.want || errors.Is(err, ErrRecord) != test.fails {
			t.Errorf("%s: got %q and %v", name, got, err)
		}
	}
}

// FuzzOpen changes one byte of a stream, or none, and splits it anywhere. Nothing may come out but a start of what was sent.
func FuzzOpen(f *testing.F) {
	f.Add([]byte("hello"), uint16(3), uint16(0), byte(0))
	f.Add(make([]byte, 2*MaxPlaintext+1), uint16(1000), uint16(5000), byte(1))
	f.Add([]byte("hello"), uint16(0), uint16(0), byte(0xff))
	clientEnd, serverEnd, _, _ := shake(f)
	f.Fuzz(func(t *testing.T, text []byte, pieceSize, at uint16, flip byte) {
		client, server := clientEnd.Cipher, serverEnd.Cipher
		stream := client.Seal(nil, text)
		changed := int(at) < len(stream) && flip != 0
		if changed {
			stream[at] ^= flip
		}
		var got []byte
		var err error
		for piece := range slices.Chunk(stream, 1+int(pieceSize)) {
			saved, _ := server.MarshalBinary()
			if err := server.UnmarshalBinary(saved); err != nil {
				t.Fatal(err)
			}
			if err == nil {
				got, err = server.Open(got, piece)
			}
		}
		if !bytes.HasPrefix(text, got) || changed == (len(got) == len(text)) {
			t.Errorf("%d of %d bytes came out, and %v", len(got), len(text), err)
		}
		_, _ = server.Open(nil, text) // nor may any bytes cause a panic
	})
}

func TestTheLibrarysCipherIsOnlyItsKey(t *testing.T) {
	s := cipherState{key: RandomKey()}
	want, _ := chacha20poly1305.New(s.key[:])
	if aeadType().NumField() != 1 || aeadType().Field(0).Type != reflect.TypeOf(s.key) || !reflect.DeepEqual(s.aead(), want) {
		t.Errorf("%v is not just a key", aeadType())
	}
}

func TestRecordsMakeNoGarbage(t *testing.T) {
	var c Cipher
	word, sealed, opened := []byte("word"), make([]byte, 0, 64), make([]byte, 0, 64)
	if n := testing.AllocsPerRun(10, func() { opened, _ = c.Open(opened[:0], c.Seal(sealed, word)) }); n > 0 || string(opened) != "word" {
		t.Errorf("%v allocations gave %q", n, opened)
	}
}

func TestALinkEndsBeforeItWouldRepeatANonce(t *testing.T) {
	var c Cipher
	first := c.Seal(nil, []byte("first"))
	c.send.count, c.receive.count = maxRecords-1, maxRecords-1
	if got, err := c.Open(nil, c.Seal(nil, []byte("last"))); string(got) != "last" || err != nil {
		t.Errorf("the last record gave %q and %v", got, err)
	}
	if sealed := c.Seal(nil, []byte("more")); len(sealed) > 0 {
		t.Errorf("another was sealed as %x", sealed)
	}
	for range 2 {
		if got, err := c.Open(nil, first); !errors.Is(err, ErrRecord) {
			t.Errorf("the first again gave %q and %v", got, err)
		}
	}
}
