package admission

import (
	"net/netip"
	"testing"
	"time"
)

// allowed has an address connect at even intervals for a minute, and counts the times that it may.
func allowed(r *Rate, addr func(i int) netip.Addr, every time.Duration, atOnce int) (n int) {
	for now := time.Duration(0); now < time.Minute; now += every {
		for i := range atOnce {
			if r.Allow(addr(i), epoch.Add(now)) {
				n++
			}
		}
	}
	return n
}

func TestRate(t *testing.T) {
	one := func(int) netip.Addr { return netip.MustParseAddr("192.0.2.1") }
	subnet := func(i int) netip.Addr { return netip.AddrFrom16([16]byte{0x20, 0x01, 0x0d, 0xb8, 15: byte(i)}) }
	many := func(i int) netip.Addr { return netip.AddrFrom4([4]byte{192, 0, 2, byte(i)}) }
	for name, test := range map[string]struct{ got, want int }{
		"100 pupils, each every 2 s": {allowed(NewRate(64), one, 2*time.Second, 100), 3000},
		"5,000 a second":             {allowed(NewRate(64), one, time.Millisecond, 5), 640 + 60*64 - 1},
		"the same from one /64":      {allowed(NewRate(64), subnet, time.Millisecond, 5), 640 + 60*64 - 1},
		"the same from 100":          {allowed(NewRate(64), many, 20*time.Millisecond, 100), 300_000},
		"no limit":                   {allowed(NewRate(0), one, time.Millisecond, 5), 300_000},
	} {
		if test.got != test.want {
			t.Errorf("%s: %d were allowed, want %d", name, test.got, test.want)
		}
	}
}

func TestRateForgetsQuietAddresses(t *testing.T) {
	r := NewRate(64)
	for i := range 10_000 {
		r.Allow(netip.AddrFrom4([4]byte{10, 0, byte(i >> 8), byte(i)}), epoch.Add(time.Duration(i)*10*time.Millisecond))
	}
	if len(r.emptyAt) > 102 {
		t.Errorf("it remembers %d", len(r.emptyAt))
	}
}
