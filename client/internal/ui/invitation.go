package ui

import (
	"net"
	"net/netip"
	"strconv"
	"strings"
	"unicode"

	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// joinLine tells others how to reach a room, or with no name the public game of a mode.
//
// Any stranger can name a room, and no way of quoting is safe in every shell of Linux
// and Windows. So a name with other punctuation than "-_.' " is never put in a command.
func (p *preferences) joinLine(label text.Message, addr, room string, mode wire.Mode) view.Line {
	hasOnly := func(marks string) bool {
		return !strings.ContainsFunc(room, func(r rune) bool {
			return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune(marks, r)
		})
	}
	public, named := "netsnake "+addr+" --mode "+string(mode), "netsnake "+addr+" --room "
	if p.joinCommand != "" {
		public = p.joinCommand + " " + string(mode)
		named = public + " "
	}
	switch {
	case room == "":
		return view.Stats(p.T(label), public)
	case hasOnly("-_."):
		return view.Stats(p.T(label), named+room)
	case hasOnly("-_.' "):
		return view.Stats(p.T(label), named+`"`+room+`"`)
	}
	return view.Stats(p.T("Server"), addr, p.T("Room"), room)
}

// invitation tells others how to join what is on the screen.
func (p *gamePage) invitation() view.Line {
	mode := wire.World // with no mode it would be a solo game, which nobody can watch
	switch {
	case p.game.Shared:
		mode = p.game.Joined.Mode
	case p.request.Mode != "":
		mode = p.request.Mode
	case p.projector != nil && p.projector.unlisted: // a server that old has no world
		mode = wire.Arena
	}
	return p.prefs.joinLine("Join:", publicAddress(p.addr, p.prefs.lanHost), p.shownRoom(), mode)
}

func (p *gamePage) shownRoom() string {
	if p.game.Joined.Room != "" {
		return p.game.Joined.Room
	}
	return p.request.Room
}

// publicAddress returns addr as others should type it: with lanHost in place of
// a name for this machine, and without the usual port.
func publicAddress(addr, lanHost string) string {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return addr
	}
	if ip, _ := netip.ParseAddr(host); lanHost != "" && (strings.EqualFold(host, "localhost") || ip.IsLoopback() || ip.IsUnspecified()) {
		host = lanHost
	}
	if port == strconv.Itoa(wire.DefaultPort) {
		return host
	}
	return net.JoinHostPort(host, port)
}
