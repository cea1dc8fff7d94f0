package discovery

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/pion/mdns/v2"
)

// These tests open no socket. Real multicast is tried in scripts/e2e, on a network of its own.

func event(instance, addr string) mdns.ServiceEvent {
	return mdns.ServiceEvent{Instance: mdns.ServiceInstance{Instance: instance, Service: service, Port: 7625}, Addr: netip.MustParseAddr(addr)}
}

func heard(events ...mdns.ServiceEvent) []Server {
	a := answers{networks: []network{{prefix: netip.MustParsePrefix("192.0.2.9/24")}}, servers: map[string]Server{}}
	for _, e := range events {
		a.add(e)
	}
	return a.sorted()
}

func TestOnlySoundAnswersAreKept(t *testing.T) {
	named, printer, noPort := event("x (1)", "192.0.2.5"), event("printer", "192.0.2.6"), event("no port", "192.0.2.7")
	named.Instance.Text = []mdns.TXTEntry{mdns.NewTXTString("Name", "St. Anne's 뱀")}
	printer.Instance.Service, noPort.Instance.Port = "_ipp._tcp", 0
	got := heard(named, printer, noPort, event("far", "198.51.100.1"), event("loopback", "127.0.0.1"),
		event("a\x1b[2J", "192.0.2.8"), event("a\u202eb", "192.0.2.8"), event("a\xff", "192.0.2.8"), event(strings.Repeat("x", 33), "192.0.2.8"),
		event("twice", "192.0.2.3"), event("twice", "192.0.2.2"), event("twice", "192.0.2.4"))
	if got, want := fmt.Sprint(got), "[{St. Anne's 뱀 192.0.2.5:7625} {twice 192.0.2.2:7625}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnswersAreCapped(t *testing.T) {
	var flood []mdns.ServiceEvent
	for i := range 1000 {
		flood = append(flood, event(fmt.Sprint(i), "192.0.2.1"))
	}
	if got := len(heard(flood...)); got != 32 {
		t.Errorf("%d servers", got)
	}
}

func TestEveryNameFitsALabel(t *testing.T) {
	for _, name := range []string{strings.Repeat("🐍", 32), "a" + strings.Repeat("뱀", 31), `a..b\`} {
		if label := instanceName(name, "abcdef"); CheckName(name) != nil || len(label) > 63 || !utf8.ValidString(label) || strings.ContainsAny(label, `.\`) {
			t.Errorf("%q: %v, and the label %q", name, CheckName(name), label)
		}
	}
}

func FuzzAnnouncedName(f *testing.F) {
	f.Add("club (abcdef)", "name", "St. Anne's 뱀")
	f.Add("a\x1b[2J", "other", "")
	f.Add("club", "NAME", "a\u202e\xff")
	f.Fuzz(func(t *testing.T, instance, key, value string) {
		e := event(instance, "192.0.2.5")
		e.Instance.Text = []mdns.TXTEntry{mdns.NewTXTString(key, value)}
		for _, s := range heard(e) {
			isControl := func(c rune) bool { return unicode.In(c, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
			if n := utf8.RuneCountInString(s.Name); n == 0 || n > maxName || !utf8.ValidString(s.Name) || strings.ContainsFunc(s.Name, isControl) {
				t.Errorf("it kept %q", s.Name)
			}
			if label := instanceName(s.Name, "abcdef"); len(label) > 63 || !utf8.ValidString(label) {
				t.Errorf("%q has the label %q", s.Name, label)
			}
		}
	})
}
