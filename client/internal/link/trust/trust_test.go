package trust

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"netsnake/client/internal/saved"
	"netsnake/wire/secure"
)

var (
	first     = secure.NewServerKey([secure.KeySize]byte{1: 1}, true).Server
	second    = secure.NewServerKey([secure.KeySize]byte{1: 2}, true).Server
	temporary = secure.NewServerKey([secure.KeySize]byte{1: 3}, false).Server
)

func newKnownServers(t *testing.T) KnownServers {
	return KnownServers{File: saved.ServersFile(filepath.Join(t.TempDir(), saved.ServersName))}
}

func TestWhatCountsAsAChange(t *testing.T) {
	for _, c := range []struct {
		addrs string
		now   secure.Server
		flag  string // that accepts it; empty for no change
	}{
		{"snake.example:1 10.0.0.1:1", first, ""},
		{"snake.example:1 10.0.0.1:1", second, second.Fingerprint},
		{"snake.example:1 10.0.0.1:1", Unencrypted, NoKey},
		{"snake.example:1 192.0.2.1:1 [2001:db8::1]:1 local.example:1", temporary, NoKey},
		{"127.0.0.1:1 192.168.1.5:1 169.254.0.1:1 [fe80::1%eth0]:1 [fd00::1]:1 localhost:1 den:1 Den.local.:1", temporary, ""},
	} {
		for addr := range strings.FieldsSeq(c.addrs) {
			known := newKnownServers(t)
			err := errors.Join(known.CheckAndRemember(addr, first), known.CheckAndRemember(addr, c.now))
			if kept, _ := known.File.Fingerprint(addr); kept != first.Fingerprint {
				t.Errorf("%s as %v: it is now known by %q", addr, c.now, kept)
			}
			change, changed := errors.AsType[*Change](err)
			if changed != (c.flag != "") || err != nil && !strings.HasSuffix(err.Error(), "--accept-key="+c.flag) {
				t.Errorf("%s as %v: got %v", addr, c.now, err)
			}
			if !changed {
				continue
			}
			err = errors.Join(change.Accept(), known.CheckAndRemember(addr, c.now))
			if kept, _ := known.File.Fingerprint(addr); err != nil || kept != strings.TrimPrefix(c.flag, NoKey) {
				t.Errorf("%s as %v: once accepted it is known by %q: %v", addr, c.now, kept, err)
			}
		}
	}
}

func TestOnlyALastingKeyOfAChosenServerIsRemembered(t *testing.T) {
	known := newKnownServers(t)
	err := errors.Join(known.Check("a.example:1", first), known.CheckAndRemember("a.example:1", temporary), known.CheckAndRemember("a.example:1", Unencrypted))
	if text, readErr := os.ReadFile(string(known.File)); err != nil || readErr == nil {
		t.Errorf("got %v, and the file has %q", err, text)
	}
}

func TestNoPasswordGoesToWhatPosesAsAFriendAtAKnownAddress(t *testing.T) {
	known := KnownServers{File: saved.ServersFile(filepath.Join(t.TempDir(), saved.ServersName))}
	const addr = "192.168.1.7:7625"
	if err := errors.Join(known.CheckForPassword(addr, temporary), known.CheckAndRemember(addr, first), known.CheckAndRemember(addr, temporary)); err != nil {
		t.Fatal(err)
	}
	if _, changed := errors.AsType[*Change](known.CheckForPassword(addr, temporary)); !changed {
		t.Error("it is trusted")
	}
}
