package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"slices"
	"strings"
	"time"

	"netsnake/wire"
	"netsnake/wire/secure"
)

const (
	// A code has 40 bits. A server answers some thousands of handshakes a second, so all the guesses that
	// it could take in a code's lifetime would find that code about once in a million times.
	codeLength = 8

	// maxCodes is how many may be in force at once.
	maxCodes = 1000
)

// A Refusal is why a request about devices is not carried out, in words for the player.
type Refusal string

func (r Refusal) Error() string { return string(r) }

var statusRefusals = map[wire.NameStatus]Refusal{
	"":               "that name cannot be owned",
	wire.NameMixed:   "that name cannot be owned",
	wire.NameFree:    "nobody owns that name yet",
	wire.NameTaken:   "that name belongs to another device",
	wire.NameTooMany: "this device owns too many names already",
}

// A device is one of the keys that own a name.
type device struct {
	Key   string `json:"key"`
	Label string `json:"label,omitempty"`
	Added string `json:"added,omitempty"`
}

// id is enough to tell it from the name's others.
func (d device) id() string {
	key, _ := base64.StdEncoding.DecodeString(d.Key)
	return secure.Fingerprint(key)[:9]
}

func (r nameRecord) devices() []device {
	if r.Devices == nil && r.Key != "" {
		return []device{{Key: r.Key}}
	}
	return r.Devices
}

func (r nameRecord) hasKey(key string) bool {
	return slices.ContainsFunc(r.devices(), func(d device) bool { return d.Key == key })
}

// A code lets one more key own a name.
type code struct {
	Code  string `json:"code"`
	Name  string `json:"name"`
	Until int64  `json:"until"` // in Unix time
}

// plainCode undoes the ways in which a person may type a code, or an ID.
func plainCode(typed string) string {
	return strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(typed))
}

// Devices carries out a request whose proof holds, and returns the answer. For mayAddName, see Game.
func (s *Store) Devices(ctx context.Context, request wire.Devices, mayAddName func() bool) (answer wire.Devices, err error) {
	if err := wire.CheckName(request.Label); request.Label != "" && err != nil {
		return answer, Refusal("for the device, " + err.Error())
	}
	err = s.update(ctx, func(t *transaction) {
		answer = wire.Devices{Name: request.Name}
		switch request.Action {
		case wire.ListDevices:
			t.requireOwner(request)
		case wire.InviteDevice:
			answer.Code = t.invite(request, mayAddName)
		case wire.LinkDevice:
			answer.Name = t.link(request)
		case wire.RemoveDevice:
			t.removeDevice(request)
		default:
			t.fail(Refusal("there is no such action on devices"))
		}
		for _, d := range t.loadName(answer.Name).devices() {
			answer.Devices = append(answer.Devices, wire.Device{ID: d.id(), Label: d.Label, Added: d.Added, You: d.Key == request.Key})
		}
	})
	return answer, err
}

func (t *transaction) requireOwner(request wire.Devices) (isOwner bool) {
	status := t.status(Player{Name: request.Name, Key: request.Key})
	if status != wire.NameYours {
		t.fail(statusRefusals[status])
	}
	return status == wire.NameYours
}

func (t *transaction) setDevices(name string, devices []device) {
	record := t.loadName(name)
	record.Key, record.Devices = devices[0].Key, devices
	t.saveName(t.nameKey(name), record)
}

// codes returns those that are in force.
func (t *transaction) codes() []code {
	return slices.DeleteFunc(load[[]code](t, codesKey), func(c code) bool { return c.Until <= t.now.Unix() })
}

// dropCodes is given the key of a name's record.
func (t *transaction) dropCodes(nameKey string) {
	name := strings.TrimPrefix(nameKey, namePrefix)
	save(t, codesKey, slices.DeleteFunc(t.codes(), func(c code) bool { return t.fold(c.Name) == t.fold(name) }))
}

// invite returns a new code.
func (t *transaction) invite(request wire.Devices, mayAddName func() bool) string {
	player := Player{Name: request.Name, Key: request.Key}
	if t.status(player) == wire.NameFree {
		if !t.has(t.nameKey(player.Name)) && (t.index.Names >= maxNames || !mayAddName()) {
			t.fail(Refusal("too many new names have come from your address"))
		}
		t.claim(player)
	}
	if !t.requireOwner(request) {
		return ""
	}
	t.dropCodes(t.nameKey(request.Name))
	devices := t.loadName(request.Name).devices()
	switch {
	case len(devices) >= wire.MaxDevices:
		t.fail(Refusal("that name has too many devices already"))
	case len(t.codes()) >= maxCodes:
		t.fail(Refusal("the server is too busy just now"))
	}
	for i, d := range devices {
		if d.Key == request.Key {
			devices[i].Label = cmp.Or(request.Label, d.Label)
		}
	}
	t.setDevices(request.Name, devices)
	text := rand.Text()[:codeLength]
	save(t, codesKey, append(t.codes(), code{Code: text, Name: request.Name, Until: t.now.Add(wire.CodeLifetime).Unix()}))
	return text[:codeLength/2] + "-" + text[codeLength/2:]
}

// link returns the name that the code was for.
func (t *transaction) link(request wire.Devices) string {
	codes, typed := t.codes(), []byte(plainCode(request.Code))
	i := slices.IndexFunc(codes, func(c code) bool { return subtle.ConstantTimeCompare([]byte(c.Code), typed) == 1 })
	if i < 0 {
		t.fail(Refusal("that code is wrong, or has been used, or has run out"))
		return ""
	}
	name := codes[i].Name
	record := t.loadName(name)
	switch {
	case record.hasKey(request.Key):
		t.fail(Refusal("this device has that name already: give the code on the other one"))
	case len(load[[]string](t, keyPrefix+request.Key)) >= wire.MaxOwnedNames:
		t.fail(statusRefusals[wire.NameTooMany])
	}
	t.dropCodes(t.nameKey(name))
	t.setDevices(name, append(record.devices(), device{Key: request.Key, Label: request.Label, Added: t.now.UTC().Format(time.DateOnly)}))
	t.own(request.Key, t.nameKey(name))
	return name
}

// removeDevice also ends the name's code, which that device may have asked for.
func (t *transaction) removeDevice(request wire.Devices) {
	if !t.requireOwner(request) {
		return
	}
	devices := t.loadName(request.Name).devices()
	i := slices.IndexFunc(devices, func(d device) bool { return plainCode(d.id()) == plainCode(request.Remove) })
	switch {
	case i < 0:
		t.fail(Refusal("that name has no such device"))
	case len(devices) == 1:
		t.fail(Refusal("a name keeps its last device"))
	default:
		t.disown(devices[i].Key, t.nameKey(request.Name))
		t.dropCodes(t.nameKey(request.Name))
		t.setDevices(request.Name, slices.Delete(devices, i, i+1))
	}
}
