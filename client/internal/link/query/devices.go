package query

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"strings"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/text"
	"netsnake/game/i18n"
	"netsnake/wire"
)

// nameTaken is how a server refuses a key that is not one of a name's.
const nameTaken = "that name belongs to another device"

var errNoDevices = errors.New("this server is too old to link devices")

// Devices makes a request about the devices of a name, and proves a key with it.
func (s Server) Devices(ctx context.Context, request wire.Devices, key ed25519.PrivateKey) (answer wire.Devices, err error) {
	receive := func(m wire.Message) (done bool, err error) {
		switch m := m.(type) {
		case wire.Devices:
			answer = cleanDevices(m)
			return true, nil
		case wire.Goodbye:
			if m.Text == nameTaken {
				return true, errors.New("that name belongs to another device: make a code on that one, with --link or under Devices, and give it here")
			}
			return true, i18n.Errorf("%.200s", text.Goodbye(m))
		}
		return false, nil
	}
	_, err = s.ask(ctx, question{request, key, receive, errNoDevices, errors.New("the server gave no list of devices")})
	return answer, err
}

func cleanDevices(m wire.Devices) wire.Devices {
	cleaned := wire.Devices{Name: model.Clean(m.Name), Code: model.Clean(m.Code)}
	for _, d := range m.Devices[:min(len(m.Devices), wire.MaxDevices)] {
		cleaned.Devices = append(cleaned.Devices, wire.Device{ID: model.Clean(d.ID), Label: model.Clean(d.Label), Added: model.Clean(d.Added), You: d.You})
	}
	return cleaned
}

// DeviceLine describes a device. Its ID comes first.
func DeviceLine(lang text.Language, d wire.Device) string {
	line := fmt.Sprintf("%s  %-10s  %s", d.ID, d.Added, d.Label)
	if d.You {
		line = strings.TrimSuffix(line, " ") + " " + lang.T("(this one)")
	}
	return strings.TrimSpace(line)
}
