package status

import (
	"bufio"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

const askHealth = "GET /healthz HTTP/1.0\r\n\r\n"

// serveWithoutTimeouts returns pages at which only a lack of room ends a connection.
func serveWithoutTimeouts(t *testing.T) *Pages {
	t.Helper()
	defer func(usual time.Duration) { timeLimit = usual }(timeLimit)
	timeLimit = time.Hour
	huge := []store.Table{{Entries: []wire.Entry{{Name: strings.Repeat("x", 8<<20)}}}} // more than a socket holds
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	source := Source{Stats: stats, Health: func() error { return nil }, Store: func() *store.Summary { return &store.Summary{Tables: huge} }}
	pages := Serve(listener, source,
		false, slog.New(slog.DiscardHandler))
	t.Cleanup(pages.Close)
	return pages
}

func send(t *testing.T, addr net.Addr, request string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", addr.String())
	if err == nil {
		t.Cleanup(func() { conn.Close() })
		_, err = io.WriteString(conn, request)
	}
	if err != nil {
		t.Fatal(err)
	}
	return conn
}

func firstLine(conn net.Conn) string {
	_ = conn.SetDeadline(time.Now().Add(30 * time.Second))
	line, err := bufio.NewReader(conn).ReadString('\n')
	if err != nil {
		return err.Error()
	}
	return line
}

func TestIdleConnectionsGiveWay(t *testing.T) {
	for name, test := range map[string]struct {
		connections int
		request     string
	}{
		"silent":         {48, ""},
		"half a request": {48, "GET / HT"},
		"no body":        {maxConnections, "GET /healthz HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n"},
		"never reading":  {maxConnections, "GET /scores.json HTTP/1.0\r\n\r\n"},
	} {
		pages := serveWithoutTimeouts(t)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for range test.connections {
				send(t, pages.Addr(), test.request)
			}
			if got := firstLine(send(t, pages.Addr(), askHealth)); !strings.Contains(got, "200 OK") {
				t.Error(got)
			}
		})
	}
}

func TestSizeOfARequest(t *testing.T) {
	pages := serveWithoutTimeouts(t)
	header := func(size int) string {
		const start, end = "GET /healthz HTTP/1.0\r\nX: ", "\r\n\r\n"
		return start + strings.Repeat("x", size-len(start+end)) + end
	}
	for request, want := range map[string]string{
		header(8192): " 200 ",
		header(8193): " 431 ",
		"GET /healthz HTTP/1.0\r\nContent-Length: 8193\r\n\r\n":                  " 413 ",
		"GET /healthz HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n": " 413 ",
	} {
		if got := firstLine(send(t, pages.Addr(), request)); !strings.Contains(got, want) {
			t.Errorf("%d bytes: got %q, want%s", len(request), got, want)
		}
	}
}

// A flakyListener fails its first accept.
type flakyListener struct {
	net.Listener
	failed bool
}

func (l *flakyListener) Accept() (net.Conn, error) {
	if !l.failed {
		l.failed = true
		return nil, &net.OpError{Op: "accept", Err: os.NewSyscallError("accept4", syscall.EPROTO)}
	}
	return l.Listener.Accept()
}

func TestPagesOutlastAFailedAccept(t *testing.T) {
	inner, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	limited := newLimitListener(&flakyListener{Listener: inner}, 1)
	server := &http.Server{Handler: http.NotFoundHandler(), ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelWarn)}
	defer func() { _ = server.Close() }()
	conn := send(t, inner.Addr(), askHealth)
	go func() { _ = server.Serve(limited) }()
	if got := firstLine(conn); !strings.Contains(got, " 404 ") {
		t.Error(got)
	}
}

func TestRequestsArePacedButForHealth(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pages := limitRequests(http.NotFoundHandler())
		for path, want := range map[string]time.Duration{"/healthz": 0, "/metrics": time.Second} {
			began := time.Now()
			for range 100 {
				get(pages, path)
			}
			if took := time.Since(began); took != want {
				t.Errorf("100 requests for %s took %v, want %v", path, took, want)
			}
		}
	})
}

// Such a connection counts as being answered, so only one a second would give way to a newcomer.
func TestBodyThatNeverComesIsNotWaitedFor(t *testing.T) {
	pages, deadline := serveWithoutTimeouts(t), time.Now().Add(10*time.Second)
	for _, field := range []string{"Content-Length: 9", "Content-Length: 9000", "Transfer-Encoding: chunked"} {
		conn := send(t, pages.Addr(), "GET /healthz HTTP/1.1\r\nHost: x\r\n"+field+"\r\n\r\n")
		_ = conn.SetDeadline(deadline)
		if answer, err := io.ReadAll(conn); err != nil || len(answer) == 0 {
			t.Errorf("%s: got %.20q and %v", field, answer, err)
		}
	}
}
