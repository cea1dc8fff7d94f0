package admission

import (
	"net/netip"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

var epoch = time.Unix(1e9, 0)

var home = netip.MustParseAddr("192.0.2.1")

func TestWhoSharesAnAddress(t *testing.T) {
	for pair, shared := range map[[2]string]bool{
		{"192.0.2.1", "192.0.2.1"}:                  true,
		{"192.0.2.1", "192.0.2.2"}:                  false,
		{"192.0.2.1", "::ffff:192.0.2.1"}:           true,
		{"::ffff:192.0.2.1", "::ffff:192.0.2.2"}:    false,
		{"2001:db8:0:1::1", "2001:db8:0:1:ffff::2"}: true,
		{"2001:db8:0:1::1", "2001:db8:0:2::1"}:      false,
		{"::1", "::ffff:127.0.0.1"}:                 false,
		{"192.0.2.1", "0:0:c000:201::"}:             false,
	} {
		b := New(Limits{Players: 9, PerAddr: 1})
		b.Take(netip.MustParseAddr(pair[0]))
		if _, why := b.Take(netip.MustParseAddr(pair[1])); (why == AddressFull) != shared {
			t.Errorf("%v: the second got refusal %d", pair, why)
		}
	}
}

func TestRefusalsGetLessAsTheyPileUp(t *testing.T) {
	b := New(Limits{Players: 1, Spare: 3, Greetings: 1})
	take := func(want Slot) {
		t.Helper()
		if got, why := b.Take(home); got != want || (why == Admitted) != (want == Player) {
			t.Fatalf("got slot %d and refusal %d, want slot %d", got, why, want)
		}
	}
	take(Player)
	take(AwaitGreeting)
	take(Spare)
	b.Finish(AwaitGreeting, home)
	take(AwaitGreeting)
	take(None)

	if b.Finish(Player, home) != Player {
		t.Fatal("a place was given up with nothing spare")
	}
	b.Return(Spare, home)
	if b.Finish(Player, home) != Spare {
		t.Fatal("a place was kept after its game")
	}
	take(Player)
}

func TestOneAddressLeavesSpareForOthers(t *testing.T) {
	b := New(Limits{Players: 1, PerAddr: 1, Spare: 3, Greetings: 3, SparePerAddr: 2})
	var got []Slot
	for _, addr := range []netip.Addr{home, home, home, home, home.Next()} {
		slot, _ := b.Take(addr)
		got = append(got, slot)
	}
	if want := []Slot{Player, AwaitGreeting, AwaitGreeting, None, AwaitGreeting}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLimitsHoldAndNothingIsLeftBehind(t *testing.T) {
	type client struct {
		slot Slot
		addr netip.Addr
	}
	rapid.Check(t, func(t *rapid.T) {
		limits := Limits{Players: 4, PerAddr: 2, Spare: 3, Greetings: 2, SparePerAddr: 2}
		b, open := New(limits), []client{}
		pick := func(t *rapid.T) int {
			if len(open) == 0 {
				t.Skip()
			}
			return rapid.IntRange(0, len(open)-1).Draw(t, "client")
		}
		t.Repeat(map[string]func(*rapid.T){
			"connect": func(t *rapid.T) {
				addr, all, same := netip.AddrFrom4([4]byte{192, 0, 2, rapid.ByteMax(2).Draw(t, "host")}), 0, 0
				for _, c := range open {
					if c.slot == Player {
						all++
						if c.addr == addr {
							same++
						}
					}
				}
				slot, _ := b.Take(addr)
				if (slot == Player) != (all < limits.Players && same < limits.PerAddr) {
					t.Fatalf("slot %d for %v, with %v open", slot, addr, open)
				}
				if slot != None {
					open = append(open, client{slot, addr})
				}
			},
			"finish": func(t *rapid.T) {
				c := &open[pick(t)]
				c.slot = b.Finish(c.slot, c.addr)
			},
			"close": func(t *rapid.T) {
				i := pick(t)
				b.Return(open[i].slot, open[i].addr)
				open = append(open[:i], open[i+1:]...)
			},
			"": func(t *rapid.T) {
				if len(open) > limits.Players+limits.Spare {
					t.Fatalf("%v are open", open)
				}
			},
		})
		for _, c := range open {
			b.Return(c.slot, c.addr)
		}
		if len(b.byAddr) > 0 || b.held[Player]+b.held[AwaitGreeting]+b.held[Spare] != 0 {
			t.Fatalf("%v and %v are left", b.byAddr, b.held)
		}
	})
}

func TestAnAddressMayAddAClassroomsNamesAnHour(t *testing.T) {
	rate, added := NewNameRate(256), 0
	for now := time.Duration(0); now < 7*time.Second; now += 10 * time.Millisecond {
		if rate.Allow(home, epoch.Add(now)) {
			added++
		}
	}
	if added != 128 || !rate.Allow(home.Next(), epoch.Add(7*time.Second)) || !rate.Allow(home, epoch.Add(time.Minute)) {
		t.Errorf("it added %d at once, or then held the wrong ones back", added)
	}
}
