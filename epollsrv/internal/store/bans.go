package store

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"netsnake/wire"
)

// maxBans keeps a look through them all to some microseconds.
const maxBans = 1000

// A Target is whom an operator means. Exactly one field is set.
type Target struct {
	Name    string       `json:"name,omitempty"` // its wire.NameKey
	Key     string       `json:"key,omitempty"`
	Network netip.Prefix `json:"network,omitzero"`
}

func (t Target) String() string {
	switch {
	case t.Network.IsSingleIP():
		return t.Network.Addr().String()
	case t.Network.IsValid():
		return t.Network.String()
	}
	return cmp.Or(t.Name, t.Key)
}

// Matches reports whether t means a client, whose name is a wire.NameKey. It may have no name or key.
func (t Target) Matches(p Player, addr netip.Addr) bool {
	return t.Name != "" && t.Name == p.Name || t.Key != "" && t.Key == p.Key || t.Network.Contains(addr.Unmap().WithZone(""))
}

// A Ban keeps its Target off the server.
type Ban struct {
	Target
	Until int64 `json:"until,omitempty"` // in Unix time; 0 for ever
}

// InForce reports whether b has yet to expire.
func (b Ban) InForce(now time.Time) bool { return b.Until == 0 || now.Unix() < b.Until }

// Goodbye is what the Target is told. It rounds the time up to a minute.
func (b Ban) Goodbye() wire.Goodbye {
	if b.Until == 0 {
		return wire.Goodbye{Reason: wire.Banned, Text: "you are banned from this server"}
	}
	return wire.Goodbye{Reason: wire.Banned, Text: "you are banned from this server until " + time.Unix(b.Until+59, 0).UTC().Format("2006-01-02 15:04 UTC")}
}

// BanOn returns a ban in force that matches a client: see [Target.Matches].
func (s *Summary) BanOn(p Player, addr netip.Addr, now time.Time) (_ Ban, ok bool) {
	for _, b := range s.Bans {
		if b.Matches(p, addr) && b.InForce(now) {
			return b, true
		}
	}
	return Ban{}, false
}

// Ban adds a ban, in place of any on the same Target.
func (s *Store) Ban(ctx context.Context, b Ban) error {
	return s.update(ctx, func(t *transaction) {
		if t.setBans(append(t.bansBut(b.Target), b)); len(t.Bans) > maxBans {
			t.err = fmt.Errorf("there are %d bans already (ban a network in place of many addresses)", maxBans)
		}
	})
}

// Unban lifts the ban on exactly this Target, and reports whether there was one.
func (s *Store) Unban(ctx context.Context, target Target) (lifted bool, err error) {
	err = s.update(ctx, func(t *transaction) {
		if lifted = slices.ContainsFunc(t.Bans, func(b Ban) bool { return b.Target == target && b.InForce(t.now) }); lifted {
			t.setBans(t.bansBut(target))
		}
	})
	return lifted, err
}

// bansBut leaves out those that have expired too.
func (t *transaction) bansBut(target Target) []Ban {
	return slices.DeleteFunc(slices.Clone(t.Bans), func(b Ban) bool { return b.Target == target || !b.InForce(t.now) })
}

func (t *transaction) setBans(bans []Ban) {
	t.Bans, t.summaryChanged = bans, true
	save(t, bansKey, bans)
}
