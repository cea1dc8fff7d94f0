package rig

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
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
	return ServerOf(Start(t, netsnakedArgs(t, flags)...))
}

// NetsnakedOnPipe is Netsnaked with its log on a pipe, which has been read only
// as far as the first address that it listens on.
func NetsnakedOnPipe(t *testing.T, flags ...string) (_ *Server, log *os.File) {
	t.Helper()
	log, w, err := os.Pipe()
	check(t, err)
	t.Cleanup(func() { log.Close() })
	p := start(t, w, netsnakedArgs(t, flags))
	check(t, errors.Join(w.Close(), log.SetDeadline(time.Now().Add(waitTimeout))))

	var text string
	for lines := bufio.NewScanner(log); !strings.Contains(text, "msg=listening") && lines.Scan(); {
		text += lines.Text() + "\n"
	}
	check(t, os.WriteFile(filepath.Join(p.dir, "stderr"), []byte(text), 0o600))
	return ServerOf(p), log
}

func netsnakedArgs(t *testing.T, flags []string) []string {
	t.Helper()
	argv := []string{Env, "XDG_STATE_HOME=" + t.TempDir(), Command(t, "netsnaked")}
	if !slices.Contains(flags, "--listen") {
		argv = append(argv, "--listen", "127.0.0.1:0")
	}
	return append(argv, flags...)
}

// ServerOf waits until a netsnaked that has been started listens.
func ServerOf(p *Process) *Server {
	s, t := &Server{Process: p}, p.t
	t.Helper()
	t.Cleanup(func() {
		if log := s.Log(); strings.Contains(log, "DATA RACE") || t.Failed() {
			t.Errorf("netsnaked's log:\n%.20000s", log)
		}
	})
	var err error
	s.Host, s.Port, err = net.SplitHostPort(s.WaitLog(`msg=listening addr=(\S+) `)[1])
	check(t, err)
	return s
}

// Dial returns a connection that is closed when the test ends.
func (s *Server) Dial() *net.TCPConn {
	s.t.Helper()
	return s.dial(net.Dialer{})
}

// DialSmallBuffer is Dial with the smallest receive buffer that the kernel allows.
func (s *Server) DialSmallBuffer() *net.TCPConn {
	s.t.Helper()
	return s.dial(net.Dialer{Control: func(_, _ string, c syscall.RawConn) error {
		return c.Control(func(fd uintptr) { check(s.t, unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_RCVBUF, 1)) })
	}})
}

func (s *Server) dial(d net.Dialer) *net.TCPConn {
	s.t.Helper()
	conn, err := d.Dial("tcp", net.JoinHostPort(s.Host, s.Port))
	check(s.t, err)
	s.t.Cleanup(func() { conn.Close() })
	check(s.t, conn.SetDeadline(time.Now().Add(waitTimeout)))
	return conn.(*net.TCPConn)
}

// LimitFiles lets the server open no more than n files, and returns the limit that it had.
func (s *Server) LimitFiles(n uint64) (was uint64) {
	s.t.Helper()
	return s.limit(unix.RLIMIT_NOFILE, n)
}

// LimitFileSize makes the server's writes fail from that offset on, as on a full disk.
func (s *Server) LimitFileSize(bytes uint64) {
	s.t.Helper()
	s.limit(unix.RLIMIT_FSIZE, bytes)
}

func (s *Server) limit(resource int, n uint64) (was uint64) {
	s.t.Helper()
	var limit unix.Rlimit
	check(s.t, unix.Prlimit(s.cmd.Process.Pid, resource, nil, &limit))
	check(s.t, unix.Prlimit(s.cmd.Process.Pid, resource, &unix.Rlimit{Cur: n, Max: limit.Max}, nil))
	return limit.Cur
}

// Get fetches a status page of a server that was given --http.
func (s *Server) Get(path string) (status int, body string) {
	s.t.Helper()
	client := http.Client{Timeout: waitTimeout}
	response, err := client.Get("http://" + s.WaitLog(`msg="status pages" addr=(\S+) `)[1] + path)
	check(s.t, err)
	text, err := io.ReadAll(response.Body)
	check(s.t, errors.Join(err, response.Body.Close()))
	return response.StatusCode, string(text)
}

// Metric returns one sample from /metrics. Its name includes any labels.
func (s *Server) Metric(name string) (value float64) {
	s.t.Helper()
	_, page := s.Get("/metrics")
	_, rest, _ := strings.Cut(page, "\n"+name+" ")
	if _, err := fmt.Sscan(rest, &value); err != nil {
		s.t.Fatalf("there is no %s in:\n%s", name, page)
	}
	return value
}

// Goroutines counts those of a server that was given --http and --pprof. It leaves
// out those of the HTTP server, which vary with our own requests.
func (s *Server) Goroutines() (n int) {
	s.t.Helper()
	status, page := s.Get("/debug/pprof/goroutine?debug=2")
	if status != http.StatusOK {
		s.t.Fatal("no goroutine profile:", page)
	}
	for stack := range strings.SplitSeq(page, "\n\n") {
		if !strings.Contains(stack, "created by net/http") && !strings.Contains(stack, "prometheus") {
			n++
		}
	}
	return n
}

// WaitLog waits until netsnaked's log matches a regular expression, and returns
// the match and its groups.
func (s *Server) WaitLog(pattern string) (match []string) {
	s.t.Helper()
	re := regexp.MustCompile(pattern)
	poll(func() bool {
		exited := s.Exited()
		match = re.FindStringSubmatch(s.Log())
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
		if poll(func() bool { return s.Exited() || s.Proc().ListensOn(addr.Port()) }) && !s.Exited() {
			return s
		}
	}
	t.Fatal("the original server does not start")
	return nil
}
