package server_test

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"strings"
	"syscall"
	"testing"

	"github.com/pires/go-proxyproto"

	"netsnake/epollsrv"
	"netsnake/wire"
)

func proxied() epollsrv.Config {
	c := endless()
	c.Listeners[0].Proxy, c.MaxPerAddr = true, 1
	return c
}

func proxyHeader(t *testing.T, version byte, source string) string {
	from := net.TCPAddrFromAddrPort(netip.MustParseAddrPort(source))
	header, err := proxyproto.HeaderProxyFromAddrs(version, from, from).Format()
	if err != nil {
		t.Fatal(err)
	}
	return string(header)
}

func (p *player) wantNothing() {
	p.t.Helper()
	if got, err := io.ReadAll(p); len(got) > 0 || err != nil && !errors.Is(err, syscall.ECONNRESET) {
		p.t.Errorf("got %d bytes and %v", len(got), err)
	}
}

func TestLimitsApplyToTheAddressInAProxyHeader(t *testing.T) {
	t.Parallel()
	r := listen(t, proxied()).serve()
	for version, source := range map[byte]string{1: "192.0.2.1:1001", 2: "[2001:db8::2]:1002"} {
		header := proxyHeader(t, version, source)
		classic, second := r.join(), r.join()
		classic.send(header)
		classic.frame()
		r.awaitLog("msg=connected client=" + source)
		second.send(header + "SNK1")
		if got := next[wire.Goodbye](second).Text; !strings.Contains(got, "from your address") {
			t.Errorf("version %d: %s", version, got)
		}
	}
	unknown := r.join()
	unknown.send("PROXY UNKNOWN\r\n")
	unknown.frame()
	r.awaitLog("msg=connected " + unknown.String())
}

func TestProxyListenerStartsNoGameAfterABadHeader(t *testing.T) {
	t.Parallel()
	r := listen(t, proxied()).serve()
	whole := proxyHeader(t, 2, "192.0.2.1:1")
	for _, text := range []string{"SNK1", whole[:20], "PROXY TCP4 here there 1 2\r\n", "PROXY " + strings.Repeat("x", 3000)} {
		p := r.join()
		p.send(text)
		p.wantNothing()
	}
	r.await("four refusals", func() bool { return strings.Count(r.logged(), "it sent no whole PROXY header") == 4 })
	if log := r.logged(); strings.Count(log, "\n") != 4 {
		t.Error(log)
	}
}

func TestOnlyATrustedAddressMaySendAProxyHeader(t *testing.T) {
	t.Parallel()
	c := proxied()
	c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.2/32")}
	r := listen(t, c).serve()
	stranger, proxy := r.join(), dial(t, net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}}, r.Addrs()[0].String())
	stranger.send(proxyHeader(t, 1, "192.0.2.1:1"))
	stranger.wantNothing()
	r.awaitLog("is not trusted")
	proxy.send(proxyHeader(t, 1, "192.0.2.1:1"))
	proxy.frame()
}

func TestProxyHeaderOnAnOrdinaryListenerGetsAWarning(t *testing.T) {
	t.Parallel()
	r := listen(t, endless()).serve()
	for _, version := range []byte{1, 2} {
		p := r.join()
		p.send(proxyHeader(t, version, "192.0.2.1:1"))
		r.awaitLog(`--listen-proxy address)" ` + p.String())
	}
}

func TestAHeaderWithTheCommandLocalPlays(t *testing.T) {
	t.Parallel()
	local, _ := (&proxyproto.Header{Version: 2, Command: proxyproto.LOCAL}).Format()
	p := listen(t, proxied()).serve().join()
	p.send(string(local))
	p.frame()
}

// With SYN cookies, a connection is accepted before its header has come. Some proxies send none until the client speaks.
func TestAHeaderThatComesLateStillCounts(t *testing.T) {
	t.Parallel()
	r, header := listen(t, proxied()).serve(), proxyHeader(t, 2, "192.0.2.1:1")
	first := r.join()
	first.frame()
	first.send(header + "SNK1")
	next[wire.Welcome](first)
	r.awaitLog("msg=proxied client=192.0.2.1:1")

	second := r.join()
	second.frame()
	second.send(header + "SNK1")
	if got := next[wire.Goodbye](second).Text; !strings.Contains(got, "from your address") {
		t.Error(got)
	}
}
