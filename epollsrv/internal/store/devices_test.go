package store_test

import (
	"fmt"
	"strings"
	"testing"

	"netsnake/wire"
)

// devices makes a request as "NAME/KEY", and returns the answer or the refusal.
func (f *fixture) devices(who string, request wire.Devices) (wire.Devices, string) {
	request.Name, request.Key = player(who).Name, player(who).Key
	answer, err := f.Devices(f.t.Context(), request, func() bool { return true })
	if err != nil {
		return wire.Devices{}, err.Error()
	}
	return answer, ""
}

func (f *fixture) invite(who string) string {
	answer, refusal := f.devices(who, wire.Devices{Action: wire.InviteDevice})
	return answer.Code + refusal
}

func (f *fixture) link(key, code string) string {
	answer, refusal := f.devices("/"+key, wire.Devices{Action: wire.LinkDevice, Code: code, Label: "laptop"})
	return answer.Name + refusal
}

const badCode = "that code is wrong, or has been used, or has run out"

func TestACodeWorksOnceAndForAWhile(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, f *fixture) {
		first, code := f.invite("Ann/A"), f.invite("Ann/A")
		f.restart()
		f.want(f.link("B", first)+f.link("B", ""), badCode+badCode)
		f.want(f.link("A", code), "this device has that name already: give the code on the other one")
		f.want(f.link("B", strings.NewReplacer("-", " ", "o", "0").Replace(strings.ToLower(code))), "Ann")
		f.want(f.link("C", code), badCode)
		f.want(f.statuses("ann/A ann/B ann/C")+f.score("ann/B 10"), `["yours" "yours" "taken"][1]`)

		code = f.invite("ann/B")
		f.now = f.now.Add(wire.CodeLifetime)
		f.want(f.link("C", code), badCode)
	})
}

func TestAnOwnerListsAndRemovesDevices(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		f.link("BBBB", f.invite("ann/AAAA"))
		_, err := f.Remove(t.Context(), "ann") // which leaves the devices alone
		f.check(err)
		list, _ := f.devices("ann/BBBB", wire.Devices{Action: wire.ListDevices})
		first, second := list.Devices[0].ID, list.Devices[1].ID
		f.want(fmt.Sprint(list.Devices), fmt.Sprintf("[{%s   false} {%s laptop 2026-12-25 true}]", first, second))

		remove := func(who, id string) string {
			_, refusal := f.devices(who, wire.Devices{Action: wire.RemoveDevice, Remove: id})
			return refusal
		}
		code := f.invite("ann/AAAA")
		f.want(remove("ann/CCCC", first), "that name belongs to another device")
		f.want(remove("ann/BBBB", first)+f.link("AAAA", code), badCode)
		f.want(remove("ann/BBBB", second), "a name keeps its last device")
		f.want(f.statuses("ann/AAAA ann/BBBB"), `["taken" "yours"]`)
	})
}

func TestLinkingKeepsToTheLimits(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		f.score("a/B 10 b/B 10 c/B 10")
		f.want(f.link("B", f.invite("ann/A")), "this device owns too many names already")
		for i := range wire.MaxDevices - 1 {
			f.want(f.link(fmt.Sprint("K", i), f.invite("ann/A")), "ann")
		}
		f.want(f.invite("ann/A"), "that name has too many devices already")
		f.want(f.duel(1, "ann/A", "ann/K1", 0), "{0 0}")

		_, err := f.Release(t.Context(), "ann")
		f.check(err)
		f.want(f.score("x/K1 1 y/K1 1")+f.statuses("ann/K1"), `[4 5]["free"]`)
	})
}

func TestTheServersKeyIsMadeOnceAndGoesWithBackups(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		f.score("ann 10")
		older, err := f.Dump(t.Context())
		f.check(err)
		for _, proposal := range []string{"first", "second"} {
			f.restart()
			f.ProposeKey(t.Context(), []byte(proposal))
		}
		backup, err := f.Dump(t.Context())
		f.check(err)
		f.restart()
		f.check(f.Restore(t.Context(), older))
		f.want(string(f.Summary().Key), "first")

		other := newFixture(t, backends["bbolt"](t))
		other.ProposeKey(t.Context(), []byte("other"))
		f.check(other.Restore(t.Context(), backup))
		f.want(string(other.Summary().Key), "first")
	})
}
