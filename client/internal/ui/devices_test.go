package ui

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"netsnake/client/internal/link/query"
	"netsnake/client/internal/link/trust"
	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/wire"
	"netsnake/wire/secure"
)

var twoDevices = []wire.Device{{ID: "7Q2M-XK4A", Label: "desktop", You: true}, {ID: "HV2D-LHRY", Label: "SSH", Added: "2026-12-24"}}

// atDevices opens the page from the menu of a gateway.
func atDevices(key ed25519.PrivateKey) *rig {
	return newRig(Setup{OnlyServer: "snake.example", DefaultName: "alice", Request: play.Request{Identity: key}}, saved.Report{}).do("Up Up Up Enter")
}

func withDevices(devices []wire.Device) *rig {
	return atDevices(make([]byte, ed25519.PrivateKeySize)).answerDevices(wire.Devices{Devices: devices})
}

func (r *rig) answerDevices(answer wire.Devices) *rig {
	return r.deliver(func() { r.devicesWanted(answer, nil) })
}

// change returns the error for a server that now shows a key. Accepting that counts as a call to the host.
func (r *rig) change(offered secure.Server) error {
	accept := func() error {
		r.calls = append(r.calls, "accept")
		return nil
	}
	return &trust.Change{Addr: "snake.example:7625", Known: "HV2D-LHRY-VCFE-EWSX-3BYW-7Y6A", Offered: offered, Accept: accept}
}

var newKey = secure.Server{Fingerprint: "7Q2M-XK4A-EWSX-3BYW-LHRY-VCFE", Lasting: true}

func changedServer(request play.Request, offered secure.Server) *rig {
	r := asking(request)
	return r.end(r.change(offered))
}

func init() {
	maps.Copy(scenes, map[string]func() *rig{
		"devices": func() *rig { return withDevices(twoDevices) },
		"devices-code": func() *rig {
			var all []wire.Device
			for i := range wire.MaxDevices - 1 {
				all = append(all, wire.Device{ID: fmt.Sprint("HV2D-LHR", i), Label: "a-long-host-name", Added: "2026-12-24", You: i == 0})
			}
			return withDevices(all).do("2s Enter").answerDevices(wire.Devices{Code: "ABCD-EFGH", Devices: all})
		},
		"devices-enter":    func() *rig { return withDevices(nil).do("Down Enter abcd") },
		"devices-remove":   func() *rig { return withDevices(twoDevices).do("Up Enter") },
		"devices-no-key":   func() *rig { return atDevices(nil) },
		"server-changed":   func() *rig { return changedServer(play.Request{}, newKey) },
		"server-plaintext": func() *rig { return changedServer(play.Request{}, trust.Unencrypted) },
	})
	koreanGoldens = append(koreanGoldens, "devices-code", "server-changed")
}

func TestLinkedDevicePlaysUnderTheName(t *testing.T) {
	r := withDevices(nil).do("Down Enter abcd Space efgh Enter").answerDevices(wire.Devices{Name: "보라", Devices: twoDevices})
	if got := r.asked(); got != "list:alice link:abcd efgh" || r.disk.Options.Name != "보라" || r.newRequest("", false).Name != "보라" {
		t.Errorf("it asked %q, and saved the name %q", got, r.disk.Options.Name)
	}
}

func TestCodeGoesWhenItRunsOut(t *testing.T) {
	r := withDevices(nil).do("2s Enter").answerDevices(wire.Devices{Code: "ABCD-EFGH"})
	if before, after := r.do("299s").text(), r.do("1s").text(); !strings.Contains(before, "ABCD-EFGH") || strings.Contains(after, "ABCD-EFGH") {
		t.Error(before, after)
	}
}

func TestDeviceIsRemovedOnlyAfterAYes(t *testing.T) {
	if got := withDevices(twoDevices).do("Up Enter 2s Enter 2s Enter 2s y").asked(); got != "list:alice remove:aliceHV2D-LHRY" {
		t.Errorf("it asked %q", got)
	}
}

func TestChangedServerIsTrustedOnlyAfterAYes(t *testing.T) {
	gateway := func(keys string) *rig {
		return newRig(Setup{OnlyServer: "snake.example:7625"}, saved.Report{}).do(keys)
	}
	for retry, open := range map[string]func() *rig{
		"connect:": func() *rig { return changedServer(play.Request{}, newKey) },
		"connect":  func() *rig { return changedServer(play.Request{Watch: true}, newKey) },
		"rooms:": func() *rig {
			r := gateway("Down Enter").welcome()
			return r.deliver(func() { r.roomsWanted["snake.example:7625"](query.Listing{Err: r.change(newKey)}) })
		},
		"scores:": func() *rig {
			r := gateway("Down Down Enter")
			return r.deliver(func() { r.scoresWanted(query.Leaderboard{Err: r.change(newKey)}) })
		},
		"list:": func() *rig {
			r := atDevices(make([]byte, ed25519.PrivateKeySize))
			return r.deliver(func() { r.devicesWanted(wire.Devices{}, r.change(newKey)) })
		},
	} {
		for answer, accepts := range map[string]bool{"y": true, "Enter": false, "Esc": false} {
			r := open()
			r.asked()
			if text := r.do("10s Down Space r 2s").text(); !strings.Contains(text, "Is this the same server?") {
				t.Errorf("before %s there is no question:\n%s", retry, text)
			}
			if got := r.do(answer).asked(); strings.HasPrefix(got, "accept "+retry) != accepts || !accepts && got != "" {
				t.Errorf("after %s it asked %q, and a retry is %s", answer, got, retry)
			}
		}
	}
	done, err := changedServer(play.Request{}, newKey).do("Enter").Done()
	if _, changed := errors.AsType[*trust.Change](err); !done || !changed {
		t.Errorf("after a no to the server on the command line: %t, %v", done, err)
	}
}
