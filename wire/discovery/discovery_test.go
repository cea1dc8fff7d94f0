package discovery

import (
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/dns/dnsmessage"
	"golang.org/x/time/rate"
)

// These tests open no socket. Real multicast is tried in scripts/e2e, on a network of its own.

var (
	subnet     = netip.MustParsePrefix("192.0.2.9/24")
	anyServers = dnsmessage.Question{Name: dnsmessage.MustNewName("_NetSnake._tcp.local."), Type: dnsmessage.TypePTR, Class: dnsmessage.ClassINET}
)

func announcement(name, addr string, port uint16) dnsmessage.Message {
	records := instance{name, "abcdef", port}.records([]netip.Addr{netip.MustParseAddr(addr)}, unicastTTL)
	return replyTo([]dnsmessage.Question{anyServers}, records)
}

func heard(replies ...dnsmessage.Message) []Server {
	a := answers{servers: map[string]Server{}}
	for _, reply := range replies {
		a.add(parseReply(pack(reply), subnet))
	}
	return a.sorted()
}

func TestOnlySoundAnswersAreKept(t *testing.T) {
	printer, unnamed := announcement("printer", "192.0.2.6", 631), announcement("unnamed", "192.0.2.7", 7625)
	for i, record := range printer.Additionals {
		switch record.Header.Type {
		case dnsmessage.TypeSRV:
			printer.Additionals[i].Header.Name = dnsmessage.MustNewName("printer._ipp._tcp.local.")
		case dnsmessage.TypeTXT:
			unnamed.Additionals[i].Body = &dnsmessage.TXTResource{TXT: []string{"other=1"}}
		}
	}
	replies := []dnsmessage.Message{printer, unnamed, announcement("no port", "192.0.2.7", 0)}
	for _, s := range [][2]string{
		{"St. Anne's 뱀", "192.0.2.5"}, {"far", "198.51.100.1"}, {"loopback", "127.0.0.1"},
		{"a\x1b[2J", "192.0.2.8"}, {"a\u202eb", "192.0.2.8"}, {"a\xff", "192.0.2.8"}, {strings.Repeat("x", 33), "192.0.2.8"},
		{"twice", "192.0.2.3"}, {"twice", "192.0.2.2"}, {"twice", "192.0.2.4"},
	} {
		replies = append(replies, announcement(s[0], s[1], 7625))
	}
	const want = "[{St. Anne's 뱀 192.0.2.5:7625} {twice 192.0.2.2:7625} {unnamed (abcdef) 192.0.2.7:7625}]"
	if got := fmt.Sprint(heard(replies...)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnswersAreCapped(t *testing.T) {
	var flood []dnsmessage.Message
	for i := range 1000 {
		flood = append(flood, announcement(fmt.Sprint(i), "192.0.2.1", 7625))
	}
	if got := len(heard(flood...)); got != 32 {
		t.Errorf("%d servers", got)
	}
}

func TestEveryNameFitsALabel(t *testing.T) {
	for _, name := range []string{strings.Repeat("🐍", 32), "a" + strings.Repeat("뱀", 31), `a..b\`} {
		if got := heard(announcement(name, "192.0.2.1", 7625)); len(got) != 1 || got[0].Name != name {
			t.Errorf("%q is heard as %v", name, got)
		}
	}
}

// twoCards returns a responder with two subnets on interface 1, and a third on interface 2.
func twoCards() *responder {
	return &responder{
		instance: instance{"club", "abcdef", 7625}, unicasts: rate.NewLimiter(maxAnswerRate, maxAnswerRate), multicastAt: map[int]time.Time{},
		networks: []network{
			{net.Interface{Index: 1}, netip.MustParsePrefix("192.0.2.2/24")},
			{net.Interface{Index: 1}, netip.MustParsePrefix("198.51.100.2/24")},
			{net.Interface{Index: 2}, netip.MustParsePrefix("203.0.113.2/24")},
		},
	}
}

func udpAddr(addr string) *net.UDPAddr { return net.UDPAddrFromAddrPort(netip.MustParseAddrPort(addr)) }

func TestWhoIsAnsweredAndWithWhichAddresses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := twoCards()
		other := dnsmessage.Question{Name: dnsmessage.MustNewName("_ipp._tcp.local."), Type: dnsmessage.TypePTR}
		for _, c := range []struct {
			wait     time.Duration
			from     string
			question dnsmessage.Question
			want     string
		}{
			{0, "192.0.2.9:40000", anyServers, "192.0.2.9:40000 id=7 192.0.2.2"},
			{0, "198.51.100.9:40000", anyServers, "198.51.100.9:40000 id=7 198.51.100.2"},
			{0, "203.0.113.9:40000", anyServers, ""}, // it came in by the wrong card
			{0, "10.0.0.1:40000", anyServers, ""},
			{0, "10.0.0.1:5353", anyServers, ""},
			{0, "192.0.2.9:40000", other, ""},
			{0, "192.0.2.9:5353", other, ""},
			{0, "192.0.2.9:5353", anyServers, "224.0.0.251:5353 id=0 192.0.2.2 198.51.100.2"},
			{0, "192.0.2.8:5353", anyServers, ""},
			{time.Second, "192.0.2.8:5353", anyServers, "224.0.0.251:5353 id=0 192.0.2.2 198.51.100.2"},
		} {
			time.Sleep(c.wait)
			query := dnsmessage.Message{Header: dnsmessage.Header{ID: 7}, Questions: []dnsmessage.Question{c.question}}
			packet, to := r.answer(pack(query), udpAddr(c.from), 1)
			var got strings.Builder
			var reply dnsmessage.Message
			if reply.Unpack(packet) == nil {
				fmt.Fprint(&got, to, " id=", reply.ID)
			}
			for _, record := range reply.Additionals {
				if a, ok := record.Body.(*dnsmessage.AResource); ok {
					fmt.Fprint(&got, " ", netip.AddrFrom4(a.A))
				}
			}
			if got.String() != c.want {
				t.Errorf("%s asks for %s: got %q, want %q", c.from, c.question.Name, got.String(), c.want)
			}
		}
	})
}

func FuzzPacket(f *testing.F) {
	f.Add(pack(dnsmessage.Message{Questions: []dnsmessage.Question{anyServers}}))
	f.Add(pack(announcement("St. Anne's 뱀", "192.0.2.5", 7625)))
	f.Add(pack(announcement("a\u202e\x1b[2J", "192.0.2.5", 7625)))
	isControl := func(c rune) bool { return unicode.In(c, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
	f.Fuzz(func(t *testing.T, packet []byte) {
		for _, s := range parseReply(packet, subnet) {
			length := utf8.RuneCountInString(s.Name)
			if length == 0 || length > maxName || !utf8.ValidString(s.Name) || strings.ContainsFunc(s.Name, isControl) || !subnet.Contains(s.Addr.Addr()) {
				t.Errorf("it kept %q at %v", s.Name, s.Addr)
			}
		}
		r, client := twoCards(), udpAddr("192.0.2.9:40000")
		reply, _ := r.answer(packet, client, 1)
		if reply != nil && len(parseReply(reply, subnet)) != 1 {
			t.Errorf("the reply %q has no server", reply)
		}
		if echo, _ := r.answer(reply, client, 1); echo != nil {
			t.Error("it answers its own reply")
		}
	})
}
