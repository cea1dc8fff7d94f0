package main_test

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"netsnake/scripts/internal/rig"
)

// A crowdMember is an SSH session on a terminal of 80x24 with 256 colours, from a loopback
// address and with a key of its own. It steers blindly, and plays again after a crash.
type crowdMember struct {
	wireBytes, screenBytes, frames atomic.Int64
	ended, crashed                 atomic.Bool

	mu      sync.Mutex
	notices map[byte]time.Time // when each was first shown, by its letter
}

// A countingConn counts the bytes that are read from it.
type countingConn struct {
	net.Conn
	read *atomic.Int64
}

func (c countingConn) Read(b []byte) (int, error) {
	n, err := c.Conn.Read(b)
	c.read.Add(int64(n))
	return n, err
}

// noticeLetters are in no other text three times in a row.
const noticeLetters = "ABCDEFGHIJKLMNOPQRSTUVWYZ"

func noticeOf(letter byte) []byte { return bytes.Repeat([]byte{letter}, 8) }

// Write is the member's screen.
func (m *crowdMember) Write(b []byte) (int, error) {
	m.screenBytes.Add(int64(len(b)))
	m.frames.Add(int64(bytes.Count(b, []byte("\x1b[24H\x1b[m")))) // with which each ends
	if bytes.Contains(b, []byte("again")) {
		m.crashed.Store(true)
	}
	for i := 0; i+3 < len(b); i++ {
		if c := b[i]; c >= 'A' && c <= 'Z' && c == b[i+1] && c == b[i+2] && c == b[i+3] {
			m.mu.Lock()
			if m.notices[c].IsZero() {
				m.notices[c] = time.Now()
			}
			m.mu.Unlock()
		}
	}
	return len(b), nil
}

// takeNotice returns when a notice was shown, or the zero time, and forgets that.
func (m *crowdMember) takeNotice(letter byte) time.Time {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer delete(m.notices, letter)
	return m.notices[letter]
}

// startCrowd starts a session for each command. They connect in batches, since each
// round trip of a handshake would otherwise wait its turn among all who are playing.
func startCrowd(t *testing.T, g *rig.Gateway, commands ...string) []*crowdMember {
	t.Helper()
	const batch = 100
	crowd, errs := make([]*crowdMember, len(commands)), make([]error, len(commands))
	var joining sync.WaitGroup
	for i, command := range commands {
		crowd[i] = &crowdMember{notices: map[byte]time.Time{}}
		joining.Go(func() { errs[i] = crowd[i].join(t, g, i, command) })
		if i%batch == batch-1 {
			joining.Wait()
		}
	}
	joining.Wait()
	must(t, errors.Join(errs...))
	return crowd
}

func (m *crowdMember) join(t *testing.T, g *rig.Gateway, i int, command string) error {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 1, byte(i/250), byte(1+i%250))}}
	tcp, err := dialer.Dial("tcp", g.Addr())
	if err != nil {
		return err
	}
	t.Cleanup(func() { tcp.Close() })
	_, key, _ := ed25519.GenerateKey(nil)
	signer, err := ssh.NewSignerFromKey(key)
	if err != nil {
		return err
	}
	conn, channels, requests, err := ssh.NewClientConn(countingConn{tcp, &m.wireBytes}, "", &ssh.ClientConfig{
		User: fmt.Sprint("player", i), Auth: []ssh.AuthMethod{ssh.PublicKeys(signer)}, HostKeyCallback: ssh.InsecureIgnoreHostKey(),
	})
	if err != nil {
		return err
	}
	session, err := ssh.NewClient(conn, channels, requests).NewSession()
	if err != nil {
		return err
	}
	keys, err := session.StdinPipe()
	if err != nil {
		return err
	}
	session.Stdout = m
	if err := errors.Join(session.Setenv("LANG", "C.UTF-8"), session.RequestPty("xterm-256color", 24, 80, nil), session.Start(command)); err != nil {
		return err
	}
	go func() {
		_ = session.Wait()
		m.ended.Store(true)
	}()
	go m.steerBlindly(keys, rand.New(rand.NewPCG(uint64(i), 0)))
	return nil
}

// steerBlindly turns clockwise every 2 to 6 moves of a shared game, until the session ends.
// It presses the key for another game when it sees that offered, and now and then in case it has missed it.
func (m *crowdMember) steerBlindly(keys io.Writer, random *rand.Rand) {
	for turn := 0; ; turn++ {
		time.Sleep(time.Duration(300+random.IntN(600)) * time.Millisecond)
		pressed := "\x1b[" + "BDAC"[turn%4:][:1]
		if m.crashed.Swap(false) || turn%8 == 0 {
			pressed += "r"
		}
		if _, err := io.WriteString(keys, pressed); err != nil {
			return
		}
	}
}

func countEnded(crowd []*crowdMember) (ended int) {
	for _, m := range crowd {
		if m.ended.Load() {
			ended++
		}
	}
	return ended
}
