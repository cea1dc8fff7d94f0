package web

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"testing"
	"time"
)

func TestAFloodOfRequestsCostsOnlyItsAddress(t *testing.T) {
	f := start(t, func(c *Config) { c.MaxPerAddr = 1 })
	for tries := 0; f.get("/", "X-Forwarded-For", "192.0.2.7").StatusCode != http.StatusTooManyRequests; tries++ {
		if tries > 100 {
			t.Fatal("it is never refused")
		}
	}
	f.wantRelayed(f.join("X-Forwarded-For", "192.0.2.8"))
}

func TestAFloodOfConnectionsCostsOnlyItsAddress(t *testing.T) {
	c := DefaultConfig()
	c.MaxPerAddr, c.MaxConns = 1, 4
	l := &limitedListener{server: &server{Config: c}}
	for _, step := range []struct {
		addr  string
		taken bool
	}{{"2001:db8::1", true}, {"2001:db8::2", false}, {"192.0.2.7", true}, {"127.0.0.1", true}, {"127.0.0.1", true}, {"192.0.2.8", false}} {
		if l.take(netip.MustParseAddr(step.addr)) != step.taken {
			t.Errorf("want %+v", step)
		}
	}
	l.release(netip.MustParseAddr("2001:db8::1"))
	if !l.take(netip.MustParseAddr("2001:db8::2")) {
		t.Error("a closed connection still counts")
	}
}

// send starts a request for 192.0.2.7, behind a proxy, and reads no more than its answer's headers.
func (f *fixture) send(path, moreHeaders string) (net.Conn, *http.Response) {
	f.Helper()
	conn, err := net.Dial("tcp", f.addr)
	f.must(err)
	f.Cleanup(func() { conn.Close() })
	_, err = fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\nX-Forwarded-For: 192.0.2.7\r\n%s\r\n", path, moreHeaders)
	f.must(err)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	f.must(err)
	return conn, response
}

// getPatiently is get for a client behind a proxy, who tries again until the limit on requests in a second lets it through.
func (f *fixture) getPatiently(client, path string, headerPairs ...string) *http.Response {
	f.Helper()
	for range 1000 {
		response := f.get(path, append(headerPairs, "X-Forwarded-For", client, "Accept-Encoding", "gzip")...)
		if response.Header.Get("Vary") != "" { // serveFile has seen it
			return response
		}
		time.Sleep(20 * time.Millisecond)
	}
	f.Fatal("it is always refused")
	return nil
}

func TestUnreadDownloadsBehindAProxyCostOnlyTheirAddress(t *testing.T) {
	f := start(t, func(c *Config) {
		c.MaxPerAddr = 2
		c.Site["/large"] = file{etag: `"large"`, contents: make([]byte, 32<<20)}
	})
	first, _ := f.send("/large", "")
	f.send("/large", "")
	time.Sleep(time.Second) // so that it is not the rate that refuses
	if _, third := f.send("/large", ""); third.StatusCode != http.StatusTooManyRequests {
		t.Errorf("a third download: %s", third.Status)
	}
	f.wantRelayed(f.join("X-Forwarded-For", "192.0.2.8"))
	first.Close()
	if got := f.getPatiently("192.0.2.7", "/"); got.StatusCode != http.StatusOK {
		t.Errorf("after one has ended: %s", got.Status)
	}
}

func TestABodyIsNotWaitedFor(t *testing.T) {
	f := start(t, asItIs)
	began := time.Now()
	conn, _ := f.send("/", "Content-Length: 1\r\n")
	if _, err := io.ReadAll(conn); err != nil || time.Since(began) >= requestTimeout {
		t.Errorf("the connection stayed for %v: %v", time.Since(began), err)
	}
}

func TestAFloodOfDownloadsCostsOnlyItsAddress(t *testing.T) {
	f := start(t, func(c *Config) { c.MaxPerAddr = 2 })
	etag := f.getPatiently("192.0.2.7", clientPath).Header.Get("Etag")
	for _, step := range []struct {
		client, path, has string
		want              int
	}{
		{"192.0.2.7", clientPath, etag, http.StatusNotModified},
		{"192.0.2.7", clientPath, "", http.StatusOK},
		{"192.0.2.7", clientPath, "", http.StatusTooManyRequests},
		{"192.0.2.7", clientPath, "W/" + etag, http.StatusNotModified},
		{"192.0.2.7", "/", "", http.StatusOK},
		{"192.0.2.8", clientPath, "", http.StatusOK},
	} {
		if got := f.getPatiently(step.client, step.path, "If-None-Match", step.has); got.StatusCode != step.want {
			t.Errorf("%+v: got %s", step, got.Status)
		}
	}
}

func TestEachClassBehindOneAddressMayDownloadTwice(t *testing.T) {
	const class = 200
	downloads, school, now := newTokenBuckets(DefaultConfig().MaxPerAddr, downloadPeriod), netip.MustParseAddr("192.0.2.7"), time.Now()
	for lesson := range 3 {
		for n := range 2 * class {
			if !downloads.take(school, now) {
				t.Fatalf("lesson %d: download %d is refused", lesson, n)
			}
		}
		now = now.Add(downloadPeriod)
	}
}

func TestOnlyFullBucketsAreForgotten(t *testing.T) {
	buckets, now := newTokenBuckets(1, time.Hour), time.Now()
	early, late := netip.MustParseAddr("192.0.2.7"), netip.MustParseAddr("192.0.2.8")
	buckets.take(early, now)
	buckets.take(late, now.Add(time.Hour/2))
	if buckets.take(late, now.Add(time.Hour+time.Second)) || len(buckets.buckets) != 1 {
		t.Errorf("it has %v", buckets.buckets)
	}
}

func TestAStalledConnectionHoldsLittleOutput(t *testing.T) {
	t.Parallel()
	f := &fixture{T: t}
	l := &limitedListener{TCPListener: listen(t), ctx: t.Context(), server: &server{Config: DefaultConfig()}}
	stalled, err := net.DialTCP("tcp", nil, l.Addr().(*net.TCPAddr))
	f.must(err)
	defer stalled.Close()
	f.must(stalled.SetReadBuffer(sendBuffer / 2))
	conn, err := l.Accept()
	f.must(err)
	defer conn.Close()
	f.must(conn.SetWriteDeadline(time.Now().Add(time.Second))) // a slow machine only writes less
	held, err := io.CopyN(conn, rand.Reader, 64<<20)
	if held > 5*sendBuffer || !errors.Is(err, os.ErrDeadlineExceeded) { // Linux doubles both buffers
		t.Errorf("the kernel took %d bytes: %v", held, err)
	}
}
