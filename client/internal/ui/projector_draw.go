package ui

import (
	"regexp"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

const nobodyPlays = "It is shown as soon as somebody plays."

// roomInBanner is not translated, since the large letters are Latin ones. It stands for --room.
const roomInBanner = "  room "

// addressParts breaks an address after each dot and colon.
var addressParts = regexp.MustCompile(`[^.:]*[.:]?`)

// trouble says why a spectator has no game.
func (p *gamePage) trouble() string {
	switch o := p.game.Outcome; {
	case p.game.Stage != model.Over:
		return p.projector.trouble
	case o.Err == nil || o.Reason == wire.Refused:
		return p.T(nobodyPlays)
	default:
		return capitalize(p.Explain(o.Err))
	}
}

// drawAwaitingPlay draws what a projector shows while nobody plays.
func (p *gamePage) drawAwaitingPlay(c view.Canvas) *footer {
	y := max(c.Height/2-9, 0)
	if c.Width >= view.LogoSize.Width && c.Height >= 20 {
		c.Logo(y)
		y += view.LogoSize.Height + 2
	}
	c.Center(y, c.Say(view.Accent, "Waiting for a game"))
	for _, line := range view.Text(view.Dim, p.trouble()).Wrap(c.Width - 2) {
		y++
		c.Center(y, line)
	}
	size := view.Large
	if y+3+int(size) >= c.Height {
		size = view.Small
	}
	p.drawInvitation(c, y+2, size)
	return bottomFooter(c, "Esc", "leave", p.label(key.Quit), "quit")
}

// drawInvitation writes the command that joins the game, and beneath it the address in large letters.
func (p *gamePage) drawInvitation(c view.Canvas, y int, most view.TextSize) {
	c.Center(y, p.invitation())
	addr := publicAddress(p.addr, p.prefs.lanHost)
	if room := p.shownRoom(); room != "" && c.BannerSize(addr+roomInBanner+room, c.Width-2, most) > view.Small {
		addr += roomInBanner + room
	}
	if c.BannerSize(addr, c.Width-2, most) > view.Small {
		c.Banner(y+1+int(most/view.Large), view.Strong, addr, most)
	}
}

// drawAddressColumn writes the address at the foot of a narrow canvas, broken
// over lines of large letters. It returns how many lines are left above it.
func (p *gamePage) drawAddressColumn(c view.Canvas) int {
	var lines []string
	for _, part := range addressParts.FindAllString(publicAddress(p.addr, p.prefs.lanHost), -1) {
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
	if top < c.Height/2 {
		return c.Height
	}
	c.Center(top, c.Say(view.Dim, "Join at"))
	for i, line := range lines {
		c.Banner(top+2+i*int(view.Medium), view.Strong, line, view.Medium)
	}
	return top - 1
}

// projectorKeys returns a spectator's line of keys. The address comes before them, unless it is shown elsewhere.
func (p *gamePage) projectorKeys(width int, withAddress bool) view.Line {
	var address, snake, room, table view.Line
	if withAddress {
		address = p.invitation()
	}
	if p.game.Joined.Mode == wire.World && !p.showsTable() {
		snake = p.Keys("left, right", "snake")
	}
	if len(p.projector.rooms) > 1 {
		room = p.Keys("up, down", "room")
	}
	if p.game.Series.Stage == wire.Playing {
		table = p.Keys(p.label(key.Scores), "standings")
	}
	round := p.roundLine()
	return view.FirstThatFits(width, spaced(round, address, snake, room, table, p.Keys("Esc", "leave")), spaced(round, address, snake, room),
		spaced(round, address, room), spaced(round, address), address)
}
