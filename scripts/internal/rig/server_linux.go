package rig

import (
	"net"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/scripts/internal/proc"
)

// A Server is a server process on a loopback port.
type Server struct {
	*Process
	Host, Port string
}

// Netsnaked starts netsnaked, and waits until it listens.
func Netsnaked(t *testing.T, flags ...string) *Server {
	t.Helper()
	s := &Server{Process: Start(t, slices.Concat([]string{Command(t, "netsnaked"), "--listen", "127.0.0.1:0"}, flags)...)}
	t.Cleanup(func() {
		if log := s.stderr(); strings.Contains(log, "DATA RACE") || t.Failed() {
			t.Errorf("netsnaked's log:\n%s", log)
		}
	})
	var err error
	s.Host, s.Port, err = net.SplitHostPort(s.WaitLog(`msg=listening addr=(\S+) `)[1])
	check(t, err)
	return s
}

// Dial returns a connection that is closed when the test ends.
func (s *Server) Dial() net.Conn {
	s.t.Helper()
	conn, err := net.Dial("tcp", net.JoinHostPort(s.Host, s.Port))
	check(s.t, err)
	s.t.Cleanup(func() { conn.Close() })
	check(s.t, conn.SetDeadline(time.Now().Add(patience)))
	return conn
}

// LimitFiles lets the server open no more than n files.
func (s *Server) LimitFiles(n uint64) {
	s.t.Helper()
	check(s.t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_NOFILE, &unix.Rlimit{Cur: n, Max: n}, nil))
}

// WaitLog waits until netsnaked's log matches a regular expression, and returns
// the match and its groups.
func (s *Server) WaitLog(pattern string) (match []string) {
	s.t.Helper()
	re := regexp.MustCompile(pattern)
	until(func() bool {
		exited := s.hasExited()
		match = re.FindStringSubmatch(s.stderr())
		return match != nil || exited
	})
	if match == nil {
		s.t.Fatalf("the log has no %s", pattern)
	}
	return match
}

// OriginalServer starts the server in a folder from [Originals], with a fixed
// delay, and waits until it listens.
func OriginalServer(t *testing.T, dir string, delay time.Duration) *Server {
	t.Helper()
	// It cannot pick its own port, and exits if ours has been taken meanwhile.
	for range 5 {
		addr, err := proc.FreePort()
		check(t, err)
		s := &Server{Host: addr.Addr().String(), Port: strconv.Itoa(int(addr.Port()))}
		s.Process = Start(t, filepath.Join(dir, "server"), s.Port, strconv.FormatInt(delay.Milliseconds(), 10))
		if until(func() bool { return s.hasExited() || s.Proc().ListensOn(addr.Port()) }) && !s.hasExited() {
			return s
		}
	}
	t.Fatal("the original server does not start")
	return nil
}
