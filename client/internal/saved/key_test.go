package saved

import (
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// sampleKey is what testdata/key.txt holds. Every later version must read it so.
var sampleKey = ed25519.NewKeyFromSeed([]byte("a key for tests, known to all..."))

func TestClientsThatStartTogetherShareOnePrivateKey(t *testing.T) {
	f := File(filepath.Join(t.TempDir(), "new", stateName)).KeyFile()
	if key, err := f.Load(); key != nil || err != nil {
		t.Fatalf("with no file: %v", err)
	}
	var keys [8]ed25519.PrivateKey
	var clients sync.WaitGroup
	for i := range keys {
		clients.Go(func() { keys[i], _ = f.LoadOrCreate() })
	}
	clients.Wait()
	kept, err := f.Load()
	for _, key := range keys {
		if err != nil || key == nil || !key.Equal(kept) {
			t.Fatalf("a client's key is not the file's: %v", err)
		}
	}
	if info, _ := os.Stat(string(f)); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
}

func TestKeyFileAsPeopleCopyIt(t *testing.T) {
	sample, err := os.ReadFile("testdata/key.txt")
	if err != nil {
		t.Fatal(err)
	}
	text, encoded := string(sample), base64.StdEncoding.EncodeToString(sampleKey)
	for text, sound := range map[string]bool{
		text: true, encoded: true,
		"\ufeff" + strings.ReplaceAll(text, "\n", " \r\n\r\n"): true,
		encoded[:50] + "\n  " + encoded[50:]:                   true,

		"": false, keyComment: false, encoded[:44]: false, "A" + encoded[1:]: false, text + text: false, "\x00\xff": false,
	} {
		f := KeyFile(filepath.Join(t.TempDir(), "key.txt"))
		if err := errors.Join(os.WriteFile(string(f), []byte(text), 0o600), os.Chmod(string(f), 0o644)); err != nil {
			t.Fatal(err)
		}
		key, err := f.LoadOrCreate()
		if after, _ := os.ReadFile(string(f)); sampleKey.Equal(key) != sound || errors.Is(err, errDamagedKey) == sound || string(after) != text {
			t.Errorf("%q gave %v, and became %q", text, err, after)
		}
		if info, _ := os.Stat(string(f)); runtime.GOOS != "windows" && sound && info.Mode().Perm() != 0o600 {
			t.Errorf("its mode is still %v", info.Mode())
		}
	}
}

func FuzzKey(f *testing.F) {
	f.Add(keyComment + base64.StdEncoding.EncodeToString(sampleKey))
	f.Fuzz(func(t *testing.T, text string) {
		if key, err := parseKey(text); err == nil && !ed25519.Verify([]byte(key[ed25519.SeedSize:]), nil, ed25519.Sign(key, nil)) {
			t.Error("the key cannot sign")
		}
	})
}
