package gateway

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"netsnake/client/internal/saved"
	"netsnake/game/level"
	"netsnake/wire"
)

// An impostor offers one key, and signs with another.
type impostor struct {
	ssh.Signer
	offered ssh.PublicKey
}

func (i impostor) PublicKey() ssh.PublicKey { return i.offered }

// A publicHalf can be offered, but signs nothing.
type publicHalf struct{ key ssh.PublicKey }

func (p publicHalf) PublicKey() ssh.PublicKey { return p.key }

func (publicHalf) Sign(io.Reader, []byte) (*ssh.Signature, error) { return nil, errors.ErrUnsupported }

func TestOnlyAProvedKeyIsAnIdentity(t *testing.T) {
	f := newFixture(t, nil)
	owner, other := newKey(t), newKey(t)
	f.players.store(owner.PublicKey().Marshal(), f.Log).Update(func(s *saved.State) { s.Options.Name = "alice" })
	certificate := &ssh.Certificate{Key: owner.PublicKey(), CertType: ssh.UserCert, ValidPrincipals: []string{"alice"}}
	must(t, certificate.SignCert(rand.Reader, other))
	certified, err := ssh.NewCertSigner(certificate, owner)
	must(t, err)

	ownerPrint, otherPrint := ssh.FingerprintSHA256(owner.PublicKey()), ssh.FingerprintSHA256(other.PublicKey())
	for user, c := range map[string]struct {
		keys      []ssh.Signer
		name, key string
	}{
		"owner":     {[]ssh.Signer{owner}, "alice", ownerPrint},
		"certified": {[]ssh.Signer{certified}, "alice", ownerPrint},
		"keyless":   {nil, "keyless", "none"},
		"offerer":   {[]ssh.Signer{publicHalf{owner.PublicKey()}}, "offerer", "none"},
		"copier":    {[]ssh.Signer{publicHalf{certificate}}, "copier", "none"},
		"other":     {[]ssh.Signer{other}, "other", otherPrint},
	} {
		f.start(f.connect(user, c.keys...), "").sees("Name " + c.name)
		if want := fmt.Sprintf("user=%s key=%s ", user, c.key); !strings.Contains(f.log.String(), want) {
			t.Errorf("the log has no %s:\n%s", want, f.log.String())
		}
	}
	if _, err := f.handshake(f.dialTCP(), "forger", impostor{other, owner.PublicKey()}); err == nil {
		t.Error("a false signature got in")
	}
}

func fingerprint(g *Gateway) string { return ssh.FingerprintSHA256(g.HostKeys()[0]) }

// The sample was made by release 1.1.0, which also gave the fingerprint and the identity. Its keys guard nothing.
func TestFolderOfRelease110OpensUnchanged(t *testing.T) {
	const (
		hostKey   = "SHA256:suhM9Td+WNsXrB7DmVs5Pzqcc/kC6kW3bieWAPDxXWQ"
		playerKey = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIDVTlYsvC43b8rfbYIRQp4ZkuQqShUCC0jhQnuAsoPAW"
		identity  = "81cf2ead2f2155d7ed9e745fda347000ecce1263af858b6040f1f927f0c858fe"
	)
	dir, sample := t.TempDir(), os.DirFS("testdata/1.1.0")
	must(t, os.CopyFS(dir, sample))
	g, err := New(Config{Data: dir})
	must(t, err)
	key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(playerKey))
	must(t, err)
	if got := fingerprint(g); got != hostKey {
		t.Errorf("the host key is %s", got)
	}
	if got := fmt.Sprintf("%x", g.identity(key.Marshal()).Public()); got != identity {
		t.Errorf("the player's identity is %s", got)
	}
	if loaded := g.players.store(key.Marshal(), g.Log).Load(); loaded.Warning != nil || loaded.State.Options.Mode != wire.Wrap {
		t.Errorf("the player's file gives %+v", loaded)
	}
	again, err := New(Config{Data: dir})
	must(t, err)
	for i, key := range again.HostKeys() {
		if !bytes.Equal(key.Marshal(), g.HostKeys()[i].Marshal()) {
			t.Errorf("the %s key has changed at the second start", key.Type())
		}
	}
}

func TestKeysAreKeptAndNeverReplaced(t *testing.T) {
	open := func(dir string) *Gateway {
		t.Helper()
		g, err := New(Config{Data: dir})
		must(t, err)
		return g
	}
	dir, ann, bob := t.TempDir(), []byte("ann"), []byte("bob")
	first, path := open(dir), filepath.Join(dir, hostKeyFile)
	text, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, append([]byte("\ufeff"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...), 0o600))
	if again := open(dir); fingerprint(again) != fingerprint(first) {
		t.Error("the host key has changed")
	}
	must(t, os.Remove(path))
	if again := open(dir); fingerprint(again) == fingerprint(first) || !again.identity(ann).Equal(first.identity(ann)) {
		t.Error("a new host key must differ, and leave identities alone")
	}
	if first.identity(ann).Equal(first.identity(bob)) || first.identity(ann).Equal(open(t.TempDir()).identity(ann)) {
		t.Error("an identity must depend on both the key and the gateway")
	}

	path = filepath.Join(dir, secretFile)
	must(t, os.WriteFile(path, text[:100], 0o600))
	if _, err := New(Config{Data: dir}); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("with a damaged secret: %v", err)
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(after, text[:100]) {
		t.Error("the damaged file has been replaced")
	}
}

func TestOptionsAreKeptForEachKeyUntilTheSpaceIsFull(t *testing.T) {
	f := newFixture(t, func(g *Gateway) { g.players.limit = 1 })
	first, second := newKey(t), newKey(t)
	nextMode := func(before, message string, keys ...ssh.Signer) {
		t.Helper()
		p := f.start(f.connect("ann", keys...), "")
		p.sees(before)
		p.press("\x1b[Cq")
		p.ends(0, message)
	}
	nextMode("[solo]", "")
	nextMode("[solo]", "", first)
	nextMode("[solo]", errNoSpace.Error(), second)
	nextMode("[wrap]", "", first)
	nextMode("[duel]", "", first)
	nextMode("[solo]", errNoSpace.Error(), second)
	nextMode("[solo]", "")
	if files, _ := os.ReadDir(f.players.dir); len(files) != 2 {
		t.Errorf("want one file and its lock, and got %v", files)
	}
}

func TestAPlayersFileStaysWithinItsLimitAndOutOfSight(t *testing.T) {
	var log transcript
	store := (&players{dir: t.TempDir(), limit: 1}).store(nil, slog.New(slog.NewTextHandler(&log, nil)))
	store.Update(func(s *saved.State) {
		for i := range 1000 {
			s.Record(saved.Best{Kind: saved.Kind{Mode: wire.Arena, Speed: "10000ms", Rows: i, Cols: 128, Level: strings.Repeat("뱀", wire.MaxName)}, Score: 1e6, Date: "2026-12-25"})
		}
		for _, l := range level.Campaign() {
			s.RecordStars(l.Name, level.MaxStars)
		}
	})
	if info, err := os.Stat(string(store.file)); err != nil || info.Size() > 30<<10 { // which leaves room for options and keys
		t.Errorf("%v, %v", info.Size(), err)
	}

	must(t, os.WriteFile(string(store.file), []byte("{"), 0o600))
	if warning := store.Load().Warning; warning == nil || strings.Contains(warning.Error(), ".json") || !strings.Contains(log.String(), ".json") {
		t.Errorf("the player is told %v, and the host %s", warning, log.String())
	}
}
