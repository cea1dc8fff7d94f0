package rig

import (
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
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
		port := freePort(t)
		s := &Server{Host: "127.0.0.1", Port: strconv.Itoa(int(port))}
		s.Process = Start(t, filepath.Join(dir, "server"), s.Port, strconv.FormatInt(delay.Milliseconds(), 10))
		if until(func() bool { return s.hasExited() || s.listensOn(port) }) && !s.hasExited() {
			return s
		}
	}
	t.Fatal("the original server does not start")
	return nil
}

func freePort(t *testing.T) uint16 {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer l.Close()
	return netip.MustParseAddrPort(l.Addr().String()).Port()
}

// listensOn looks in /proc, because a trial connection would start a game.
func (p *Process) listensOn(port uint16) bool {
	const localAddress, state, inode, listening = 1, 3, 9, "0A" // see proc_net(5)
	proc := fmt.Sprintf("/proc/%d", p.cmd.Process.Pid)
	for line := range strings.Lines(read(proc, "net/tcp")) {
		if f := strings.Fields(line); f[state] == listening && strings.HasSuffix(f[localAddress], fmt.Sprintf(":%04X", port)) {
			fds, _ := filepath.Glob(proc + "/fd/*")
			return slices.ContainsFunc(fds, func(fd string) bool {
				target, _ := os.Readlink(fd)
				return target == "socket:["+f[inode]+"]"
			})
		}
	}
	return false
}
