package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"netsnake/client/internal/link"
	"netsnake/client/internal/link/query"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/text"
	"netsnake/wire"
)

func (c Config) askDevices(ctx context.Context, addr string, request wire.Devices) (wire.Devices, error) {
	if c.Request.Identity == nil {
		return wire.Devices{}, errors.New("this device has no key, so it can own no name")
	}
	if request.Action == wire.InviteDevice || request.Action == wire.LinkDevice {
		request.Label = c.DeviceLabel
	}
	return c.server(addr).Devices(ctx, request, c.Request.Identity)
}

// ManageDevices carries out a request about the devices of a name, and prints the answer to out.
// A device that is linked plays under that name from then on.
func (c Config) ManageDevices(ctx context.Context, request wire.Devices, lang text.Language, out io.Writer) error {
	answer, err := c.askDevices(ctx, c.Request.Addr, request)
	if err != nil {
		return err
	}
	var lines []string
	switch addr := link.ShortAddress(c.Request.Addr); request.Action {
	case wire.InviteDevice:
		lines = append(lines, lang.T("Within %d minutes, run this on the other device: netsnake %s --link=%s", int(wire.CodeLifetime.Minutes()), addr, answer.Code))
	case wire.LinkDevice:
		if report := c.Store.Update(func(s *saved.State) { s.Options.Name = answer.Name }); report.Warning != nil {
			c.Warn(report.Warning)
		}
		lines = append(lines, lang.T("This device now plays as %s.", answer.Name))
	default:
		for _, d := range answer.Devices {
			lines = append(lines, query.DeviceLine(lang, d))
		}
	}
	_, err = fmt.Fprintln(out, strings.Join(lines, "\n"))
	return err
}
