package ui

import (
	"cmp"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// roomInBanner is not translated, since the large letters are Latin ones. It stands for --room.
const roomInBanner = "  room "

// addressParts breaks an address after each dot and colon.
var addressParts = regexp.MustCompile(`[^.:]*[.:]?`)

// An invitation tells others how to join what is on the screen.
type invitation struct {
	line       view.Line // with the command
	addr, room string
}

func (m *match) invitation() invitation {
	room, mode := m.roomToJoin()
	addr := publicAddress(m.request.Addr, m.setup.LANHost)
	line := m.joinLine("Join:", addr, room, mode)
	if m.setup.PageURL != "" {
		link := m.roomLink()
		if link == "" {
			return invitation{line: m.Say(view.Alert, "For a QR code, open this page by its network address.")}
		}
		addr, line = parseURL(link).Host, view.Stats(m.T("Join:"), link)
	}
	if m.game.Series.Locked {
		line = line.Then(view.Accent, "  "+m.T("(needs a password)"))
	}
	return invitation{line, addr, room}
}

// roomToJoin returns the name of the room, which may be empty, and what is played in it.
func (m *match) roomToJoin() (room string, mode wire.Mode) {
	mode = cmp.Or(m.request.Mode, wire.World) // with no mode it would be a solo game, which nobody can watch
	if m.game.Shared {
		mode = m.game.Joined.Mode
	}
	return cmp.Or(m.game.Joined.Room, m.request.Room), mode
}

// draw writes the command, and beneath it the address in large letters.
func (in invitation) draw(c view.Canvas, y int, most view.TextSize) {
	c.Center(y, in.line)
	addr := in.addr
	if in.room != "" && c.BannerSize(addr+roomInBanner+in.room, c.Width-2, most) > view.Small {
		addr += roomInBanner + in.room
	}
	if c.BannerSize(addr, c.Width-2, most) > view.Small {
		c.Banner(y+1+int(most/view.Large), view.Strong, addr, most)
	}
}

// drawColumn writes the address at the foot of a narrow canvas, broken
// over lines of large letters. It returns how many lines are left above it.
func (in invitation) drawColumn(c view.Canvas) int {
	var lines []string
	for _, part := range addressParts.FindAllString(in.addr, -1) {
		switch last := len(lines) - 1; {
		case c.BannerSize(part, c.Width-2, view.Medium) == view.Small:
			return c.Height
		case last >= 0 && c.BannerSize(lines[last]+part, c.Width-2, view.Medium) == view.Medium:
			lines[last] += part
		default:
			lines = append(lines, part)
		}
	}
	top := c.Height - len(lines)*int(view.Medium) - 2
	if in.addr == "" || top < c.Height/2 {
		return c.Height
	}
	c.Center(top, c.Say(view.Dim, "Join at"))
	for i, line := range lines {
		c.Banner(top+2+i*int(view.Medium), view.Strong, line, view.Medium)
	}
	return top - 1
}

// joinLine tells others how to reach a room, or with no name the public game of a mode.
//
// Any stranger can name a room, and no way of quoting is safe in every shell of Linux
// and Windows. So a name with other punctuation than "-_.' " is never put in a command.
func (s *shell) joinLine(label text.Message, addr, room string, mode wire.Mode) view.Line {
	hasOnly := func(marks string) bool {
		return !strings.ContainsFunc(room, func(r rune) bool {
			return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune(marks, r)
		})
	}
	public, named := "netsnake "+addr+" --mode "+string(mode), "netsnake "+addr+" --room "
	if s.setup.JoinCommand != "" {
		public = s.setup.JoinCommand + " " + string(mode)
		named = public + " "
	}
	switch {
	case room == "":
		return view.Stats(s.prefs.T(label), public)
	case hasOnly("-_."):
		return view.Stats(s.prefs.T(label), named+room)
	case hasOnly("-_.' "):
		return view.Stats(s.prefs.T(label), named+`"`+room+`"`)
	}
	return view.Stats(s.prefs.T("Server"), addr, s.prefs.T("Room"), room)
}

// publicAddress returns addr as others should type it: with lanHost in place of
// a name for this machine, and without the usual port.
func publicAddress(addr, lanHost string) string {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return addr
	}
	host = publicHost(host, lanHost)
	if port == strconv.Itoa(wire.DefaultPort) {
		return host
	}
	return net.JoinHostPort(host, port)
}

// publicHost returns lanHost, unless that is empty, in place of a name for this machine.
func publicHost(host, lanHost string) string {
	if lanHost != "" && namesThisMachine(host) {
		return lanHost
	}
	return host
}

func namesThisMachine(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || ip.IsLoopback() || ip.IsUnspecified()
}
