package web

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"netsnake/client/internal/proxy"

	"github.com/coder/websocket"
)

// A fixture is a web server whose game server is the test.
type fixture struct {
	*testing.T
	addr  string
	games chan game
}

type game struct {
	net.Conn
	from netip.AddrPort
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func listen(t *testing.T) *net.TCPListener {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func start(t *testing.T, change func(*Config)) *fixture {
	t.Parallel()
	f, c, folder := &fixture{T: t, games: make(chan game, 100)}, DefaultConfig(), fstest.MapFS{}
	for _, name := range []string{"index.html", "page.css", "page.js", "wasm_exec.js.gz", "netsnake.wasm.gz"} {
		folder[name] = &fstest.MapFile{Data: []byte(name)}
	}
	c.Site, _ = readSite(folder)
	c.Dial = func(_ context.Context, from, _ netip.AddrPort) (net.Conn, error) {
		near, far := net.Pipe()
		f.games <- game{far, from}
		return near, far.SetDeadline(time.Now().Add(2 * time.Minute))
	}
	change(&c)
	listener := listen(t)
	f.addr = listener.Addr().String()
	served := make(chan error)
	go func() { served <- Serve(t.Context(), listener, c) }()
	t.Cleanup(func() { f.must(<-served) })
	return f
}

func asItIs(*Config) {}

func headers(pairs []string) http.Header {
	h := http.Header{}
	for i := 0; i < len(pairs); i += 2 {
		h.Add(pairs[i], pairs[i+1])
	}
	return h
}

func (f *fixture) get(path string, headerPairs ...string) *http.Response {
	f.Helper()
	request, err := http.NewRequest(http.MethodGet, "http://"+f.addr+path, nil)
	f.must(err)
	request.Header, request.Close = headers(headerPairs), true
	response, err := (&http.Transport{DisableCompression: true}).RoundTrip(request)
	f.must(err)
	f.must(response.Body.Close())
	return response
}

func (f *fixture) dial(headerPairs ...string) (*websocket.Conn, error) {
	h := headers(headerPairs)
	socket, _, err := websocket.Dial(f.Context(), "ws://"+f.addr+"/play", &websocket.DialOptions{HTTPHeader: h, Host: h.Get("Host")})
	if err == nil {
		f.Cleanup(func() { _ = socket.CloseNow() })
	}
	return socket, err
}

func (f *fixture) join(headerPairs ...string) (*websocket.Conn, game) {
	f.Helper()
	socket, err := f.dial(headerPairs...)
	f.must(err)
	return socket, <-f.games
}

// wantRelayed sends a word each way.
func (f *fixture) wantRelayed(socket *websocket.Conn, g game) {
	f.Helper()
	f.must(socket.Write(f.Context(), websocket.MessageBinary, []byte("turn")))
	up := make([]byte, 4)
	_, err := io.ReadFull(g, up)
	f.must(err)
	_, err = g.Write([]byte("move"))
	f.must(err)
	if _, down, err := socket.Read(f.Context()); string(up)+string(down) != "turnmove" {
		f.Fatalf("relayed %q and %q: %v", up, down, err)
	}
}

func TestTheClientIsCompressedAndKept(t *testing.T) {
	f := start(t, asItIs)
	first := f.get("/netsnake.wasm", "Accept-Encoding", "gzip, br").Header
	if first.Get("Content-Encoding") != "gzip" || first.Get("Content-Type") != "application/wasm" {
		t.Error(first)
	}
	if again := f.get("/netsnake.wasm", "Accept-Encoding", "gzip", "If-None-Match", first.Get("Etag")); again.StatusCode != http.StatusNotModified {
		t.Error(again.Status)
	}
	for path, want := range map[string]int{"/?room=den": 200, "/netsnake.wasm": 406, "/../web.go": 404, "/play": 426} {
		if got := f.get(path); got.StatusCode != want || !strings.HasPrefix(got.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: %s, with %v", path, got.Status, got.Header)
		}
	}
}

func TestABuildWithoutTheClientSaysHowToGetIt(t *testing.T) {
	if _, err := readSite(fstest.MapFS{"index.html": {}, "page.css": {}, "page.js": {}}); !errors.Is(err, errNotGenerated) {
		t.Error(err)
	}
}

func TestOnlyThePagesOwnOriginMayPlay(t *testing.T) {
	f := start(t, func(c *Config) { c.URL = "https://snake.example/club/" })
	for _, origin := range []string{"https://other.example", "http://snake.example", "https://snake.example.other.example", "null", "http://127.0.0.1:1"} {
		if _, err := f.dial("Origin", origin); err == nil || !strings.Contains(err.Error(), "403") || len(f.games) > 0 {
			t.Errorf("%s: %v, with %d games", origin, err, len(f.games))
		}
	}
	f.wantRelayed(f.join("Origin", "http://"+f.addr))
	f.wantRelayed(f.join("Origin", "https://snake.example"))
}

func TestWithoutAURLThePageMayHaveAnyName(t *testing.T) {
	f := start(t, asItIs)
	if _, err := f.dial("Host", "club.example", "Origin", "http://other.example"); err == nil {
		t.Error("another site's page may play")
	}
	f.wantRelayed(f.join("Host", "club.example", "Origin", "http://club.example"))
}

func TestWithAURLNoOtherNameMayPlay(t *testing.T) {
	f := start(t, func(c *Config) { c.URL = "https://Snake.example:443" })
	for origin, allowed := range map[string]bool{
		"https://snake.example": true, "http://localhost:8080": true, "http://192.0.2.7:8080": true, "http://[2001:db8::7]": true,
		"http://snake.example": false, "https://snake.example:8443": false, "http://other.example:8080": false, "http://localhost.example": false,
	} {
		_, host, _ := strings.Cut(origin, "//")
		if _, err := f.dial("Host", host, "Origin", origin); (err == nil) != allowed {
			t.Errorf("%s: %v", origin, err)
		}
	}
}

func TestServeWaitsForItsRelays(t *testing.T) {
	t.Parallel()
	dialing, dialed := make(chan struct{}), make(chan struct{})
	c := DefaultConfig()
	c.Dial = func(ctx context.Context, _, _ netip.AddrPort) (net.Conn, error) {
		defer close(dialed)
		close(dialing)
		<-ctx.Done()
		time.Sleep(100 * time.Millisecond) // in which a Serve that did not wait would return
		return nil, ctx.Err()
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	listener, served := listen(t), make(chan error)
	go func() { served <- Serve(ctx, listener, c) }()
	f := &fixture{T: t, addr: listener.Addr().String()}
	_, err := f.dial()
	f.must(err)
	<-dialing
	stop()
	f.must(<-served)
	select {
	case <-dialed:
	default:
		t.Error("a relay is still running")
	}
}

func TestTheServerIsToldThePlayersAddress(t *testing.T) {
	f := start(t, asItIs)
	for forwarded, want := range map[string]string{
		"": "127.0.0.1", "nonsense": "127.0.0.1", "2001:db8::7": "2001:db8::7",
		"198.51.100.1, 192.0.2.7": "192.0.2.7", "192.0.2.7, 127.0.0.2": "192.0.2.7",
	} {
		if _, g := f.join("X-Forwarded-For", forwarded); g.from.Addr().String() != want {
			t.Errorf("%q: from %v, want %s", forwarded, g.from, want)
		}
	}
}

func TestAStrangerCannotChooseItsAddress(t *testing.T) {
	f := start(t, func(c *Config) { c.TrustedProxies = nil })
	if _, g := f.join("X-Forwarded-For", "192.0.2.7"); !g.from.Addr().IsLoopback() {
		t.Error(g.from)
	}
}

func TestTheLastBytesOfAGameArrive(t *testing.T) {
	f := start(t, asItIs)
	socket, g := f.join()
	_, err := g.Write([]byte("over"))
	f.must(errors.Join(err, g.Close()))
	if got, err := io.ReadAll(websocket.NetConn(t.Context(), socket, websocket.MessageBinary)); string(got) != "over" || err != nil {
		t.Errorf("%q, %v", got, err)
	}
}

func TestAnOversizedMessageCostsOnlyItsSender(t *testing.T) {
	f := start(t, asItIs)
	healthy, healthyGame := f.join()
	socket, g := f.join()
	f.must(socket.Write(t.Context(), websocket.MessageBinary, make([]byte, maxMessage+1)))
	if got, err := g.Read(make([]byte, maxMessage)); !errors.Is(err, io.EOF) {
		t.Errorf("the game got %d bytes, and %v", got, err)
	}
	f.wantRelayed(healthy, healthyGame)
}

func TestAStalledSocketCostsOnlyItself(t *testing.T) {
	f := start(t, asItIs)
	healthy, healthyGame := f.join()
	_, g := f.join()
	var err error
	for err == nil {
		_, err = g.Write(make([]byte, 4<<10))
		f.wantRelayed(healthy, healthyGame)
	}
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("its game was not closed: %v", err)
	}
}

func TestAFloodOfMessagesIsReadSlowly(t *testing.T) {
	f := start(t, asItIs)
	healthy, healthyGame := f.join()
	began := time.Now()
	socket, g := f.join()
	go func() {
		for err := error(nil); err == nil; {
			err = socket.Write(t.Context(), websocket.MessageBinary, make([]byte, 100))
		}
	}()
	_, err := io.CopyN(io.Discard, g, proxy.InputBurst+proxy.InputRate)
	if took := time.Since(began); took < time.Second || err != nil { // no machine is too slow for this
		t.Errorf("it was read in %v: %v", took, err)
	}
	f.wantRelayed(healthy, healthyGame)
}
