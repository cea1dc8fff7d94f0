package gateway

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"netsnake/client/internal/term/vt"
)

// An untouchedKey signs as a FIDO key that was made with no-touch-required: see OpenSSH's PROTOCOL.u2f.
type untouchedKey struct {
	private ed25519.PrivateKey
	public  ssh.PublicKey
}

const fidoApplication = "ssh:"

func newUntouchedKey(t *testing.T) untouchedKey {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	parsed, err := ssh.ParsePublicKey(ssh.Marshal(struct{ Type, Key, Application string }{ssh.KeyAlgoSKED25519, string(public), fidoApplication}))
	must(t, err)
	return untouchedKey{private, parsed}
}

func (k untouchedKey) PublicKey() ssh.PublicKey { return k.public }

func (k untouchedKey) Sign(_ io.Reader, data []byte) (*ssh.Signature, error) {
	flagsAndCounter := binary.BigEndian.AppendUint32([]byte{0}, 1)
	application, message := sha256.Sum256([]byte(fidoApplication)), sha256.Sum256(data)
	signed := append(append(application[:], flagsAndCounter...), message[:]...)
	return &ssh.Signature{Format: ssh.KeyAlgoSKED25519, Blob: ed25519.Sign(k.private, signed), Rest: flagsAndCounter}, nil
}

func TestEveryKindOfClientPlays(t *testing.T) {
	f := newFixture(t, nil)
	fido, password := newUntouchedKey(t), []ssh.AuthMethod{ssh.Password("not-for-the-log")}
	plain := []ssh.AuthMethod{ssh.PublicKeys(newKey(t))}
	for user, config := range map[string]*ssh.ClientConfig{
		"fido":     {Auth: []ssh.AuthMethod{ssh.PublicKeys(fido)}},
		"password": {Auth: password},
		"ecdsa":    {Auth: plain, HostKeyAlgorithms: []string{ssh.KeyAlgoECDSA256}},
		"rsa":      {Auth: plain, HostKeyAlgorithms: []string{ssh.KeyAlgoRSASHA256}, Config: ssh.Config{KeyExchanges: []string{ssh.KeyExchangeDH14SHA256}}},
	} {
		config.User = user
		config.HostKeyCallback = ssh.InsecureIgnoreHostKey()
		conn, channels, requests, err := ssh.NewClientConn(f.dialTCP(), "", config)
		if err != nil {
			t.Errorf("%s: %v", user, err)
			continue
		}
		f.start(ssh.NewClient(conn, channels, requests), "wrap").sees("Score")
	}
	log := f.log.String()
	if !strings.Contains(log, "user=fido key="+ssh.FingerprintSHA256(fido.public)) || !strings.Contains(log, "user=password key=none") || strings.Contains(log, "not-for") {
		t.Errorf("want the FIDO key, and a guest with no password, in the log:\n%s", log)
	}
}

func TestAClientThatAnswersNoRequestPlays(t *testing.T) {
	f := newFixture(t, func(g *Gateway) { g.limits.stall = time.Second })
	channel, _, err := f.connect("ann").OpenChannel("session", nil) // its requests are never read
	must(t, err)
	pty := append(ssh.Marshal(oneString{"xterm"}), make([]byte, 20)...)
	_, ptyErr := channel.SendRequest("pty-req", true, pty)
	_, shellErr := channel.SendRequest("shell", true, nil)
	must(t, errors.Join(ptyErr, shellErr))

	// Each new size costs a whole frame. At frameRate, these outlast maxLag.
	const frames = frameBurst + frameRate
	var screen transcript
	for buffer := make([]byte, 1<<16); strings.Count(screen.String(), vt.EndUpdate) < frames; {
		n, err := channel.Read(buffer)
		if err != nil {
			t.Fatalf("%v; the log:\n%s", err, f.log.String())
		}
		_, _ = screen.Write(buffer[:n])
		_, err = channel.SendRequest("window-change", false, make([]byte, 16))
		must(t, err)
	}
}

func TestTerminalModeStandsInForAMissingLocale(t *testing.T) {
	f := newFixture(t, nil)
	for _, c := range []struct {
		iutf8     uint32
		locale    string
		wantASCII bool
	}{
		{1, "", false},
		{0, "", true},
		{1, "en_GB.ISO-8859-1", true},
		{0, "C.UTF-8", false},
	} {
		session, err := f.connect("ann").NewSession()
		must(t, err)
		p := &player{Session: session, t: t}
		session.Stdout = &p.screen
		must(t, session.Setenv("LANG", c.locale))
		must(t, session.RequestPty("xterm", 24, 80, ssh.TerminalModes{ssh.VERASE: ssh.IUTF8, ssh.IUTF8: c.iutf8, ssh.TTY_OP_ISPEED: 38400}))
		must(t, session.Shell())
		p.sees("quit")
		p.screen.waitFor(t, `\x1b\[24H\x1b\[m`) // the end of the frame
		if isASCII := !strings.ContainsFunc(p.screen.String(), func(r rune) bool { return r > '~' }); isASCII != c.wantASCII {
			t.Errorf("%+v: the screen is %q", c, p.screen.String())
		}
	}
}
