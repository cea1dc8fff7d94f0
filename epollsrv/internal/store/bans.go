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

// A Client is somebody whom a Target may mean. Until it has asked for a game, only its Addr is known.
type Client struct {
	Name      string // the wire.NameKey of what it typed
	ShownName string // that of what others see, which for a guest is cut short and marked
	Guest     bool
	Key       string
	Addr      netip.Addr
}

// A Target is whom an operator means: those who match every field that is set.
type Target struct {
	Name    string       `json:"name,omitempty"`  // a wire.NameKey
	Guest   bool         `json:"guest,omitempty"` // only the guests under that Name, and not its owner
	Key     string       `json:"key,omitempty"`
	Network netip.Prefix `json:"network,omitzero"`
}

func (t Target) String() string {
	place := t.Network.String()
	if t.Network.IsSingleIP() {
		place = t.Network.Addr().String()
	}
	name := t.Name
	if t.Guest {
		name += wire.GuestMark
	}
	switch {
	case !t.Network.IsValid():
		return cmp.Or(name, t.Key)
	case name != "":
		return name + " at " + place
	}
	return place
}

// Matches reports whether t means a client.
func (t Target) Matches(c Client) bool {
	switch {
	case t.Name != "" && t.Name != c.Name && t.Name != c.ShownName:
		return false
	case t.Guest && !c.Guest:
		return false
	case t.Key != "" && t.Key != c.Key:
		return false
	case t.Network.IsValid():
		return t.Network.Contains(c.Addr.Unmap().WithZone(""))
	}
	return t != Target{}
}

// A Ban keeps its Target off the server.
type Ban struct {
	Target
	Until int64 `json:"until,omitempty"` // in Unix time; 0 for ever

	// Kick says that the Target has been sent away already. The ban keeps it from coming back, and ends no other game.
	Kick bool `json:"kick,omitempty"`
}

// Matches reports whether b keeps a client out. For a kick the Key is enough, and so is the rest of the Target.
func (b Ban) Matches(c Client) bool {
	if b.Kick && b.Key != "" {
		if b.Key == c.Key {
			return true
		}
		b.Key = ""
	}
	return b.Target.Matches(c)
}

// InForce reports whether b has yet to expire.
func (b Ban) InForce(now time.Time) bool { return b.Until == 0 || now.Unix() < b.Until }

// Goodbye is what the Target is told. It rounds the time up to a minute.
func (b Ban) Goodbye() wire.Goodbye {
	goodbye := wire.Goodbye{Reason: wire.Banned, Text: "you are banned from this server"}
	if b.Kick {
		goodbye = wire.Goodbye{Reason: wire.Kicked, Text: "the operator has sent you away"}
	}
	if b.Until != 0 {
		goodbye.Text += " until " + time.Unix(b.Until+59, 0).UTC().Format("2006-01-02 15:04 UTC")
	}
	return goodbye
}

// BanOn returns a ban in force that matches a client.
func (s *Summary) BanOn(c Client, now time.Time) (_ Ban, ok bool) {
	for _, b := range s.Bans {
		if b.Matches(c) && b.InForce(now) {
			return b, true
		}
	}
	return Ban{}, false
}

// Ban adds some bans, each in place of any of its kind on the same Target. One that has expired
// is dropped only to make room, since the clock may be wrong.
func (s *Store) Ban(ctx context.Context, added ...Ban) error {
	return s.update(ctx, func(t *transaction) {
		bans := slices.Clone(t.Bans)
		for _, b := range added {
			bans = slices.DeleteFunc(bans, func(old Ban) bool { return old.Target == b.Target && old.Kick == b.Kick })
			bans = append(bans, b)
		}
		for len(bans) > maxBans {
			expired := slices.DeleteFunc(slices.Clone(bans), func(b Ban) bool { return b.InForce(t.now) })
			if len(expired) == 0 {
				t.fail(fmt.Errorf("there are %d bans already (ban a network in place of many addresses)", maxBans))
				return
			}
			oldest := slices.MinFunc(expired, func(a, b Ban) int { return cmp.Compare(a.Until, b.Until) })
			bans = slices.DeleteFunc(bans, func(b Ban) bool { return b == oldest })
		}
		t.setBans(bans)
	})
}

// Unban lifts the ban on exactly this Target, and any kick that names it. It reports whether one was in force.
func (s *Store) Unban(ctx context.Context, target Target) (lifted bool, err error) {
	isOn := func(b Ban) bool {
		if b.Kick {
			return slices.Contains([]Target{{Name: b.Name, Guest: b.Guest}, {Key: b.Key}, {Network: b.Network}}, target)
		}
		return b.Target == target || target.Guest && b.Target == Target{Name: target.String()} // as format 2 has a guest
	}
	err = s.update(ctx, func(t *transaction) {
		lifted = slices.ContainsFunc(t.Bans, func(b Ban) bool { return isOn(b) && b.InForce(t.now) })
		if lifted {
			t.setBans(slices.DeleteFunc(slices.Clone(t.Bans), isOn))
		}
	})
	return lifted, err
}

func (t *transaction) setBans(bans []Ban) {
	t.Bans, t.summaryChanged = bans, true
	save(t, bansKey, bans)
}
