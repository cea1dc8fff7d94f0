package ui

import (
	"net"
	"net/url"
	"strings"

	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// leastPanelWidth is what a page of text keeps beside a QR code. It leaves the usual terminal room for one.
const leastPanelWidth = 45

// A phoneInviter is a page that may show a QR code.
type phoneInviter interface {
	// phoneLink returns where the code leads, or nothing, and how many of so many columns the page must keep.
	phoneLink(width int) (link string, keep int)
}

// webPage returns the URL of the web client of the server at addr, from what that says of it. It is empty if there is none
// that a phone could reach.
func (s *shell) webPage(addr, web string) string {
	port, onSameHost := strings.CutPrefix(web, ":")
	inBrowser := s.setup.PageURL != ""
	switch {
	case inBrowser && !namesThisMachine(parseURL(s.setup.PageURL).Hostname()):
		return s.setup.PageURL
	case wire.CheckWeb(web) != nil, inBrowser && onSameHost: // a page cannot learn its machine's address
		return ""
	case !onSameHost:
		return strings.TrimSuffix(web, "/") + "/"
	}
	host, _, err := net.SplitHostPort(addr)
	if err != nil { // it is a gateway's name
		host = addr
	}
	return "http://" + net.JoinHostPort(publicHost(host, s.setup.LANHost), port) + "/"
}

// parseURL returns an empty URL in place of an error.
func parseURL(address string) *url.URL {
	parsed, err := url.Parse(address)
	if err != nil {
		return &url.URL{}
	}
	return parsed
}

// roomLink leads from a web client's page into a room, or with no name into the public game of a mode. It has no password.
func roomLink(page, room string, mode wire.Mode) string {
	switch {
	case page == "":
		return ""
	case room == "":
		return page + "?mode=" + string(mode)
	}
	return page + "?room=" + url.QueryEscape(room)
}

func (m *match) roomLink() string {
	room, mode := m.roomToJoin()
	return roomLink(m.webPage(m.request.Addr, m.game.Web), room, mode)
}

func keptForText(width int) int { return max(leastPanelWidth, width/2) }

func (p *roomsPage) phoneLink(width int) (link string, keep int) {
	if !p.own || len(p.hosting.Addrs) == 0 {
		return "", 0
	}
	return roomLink(p.webPage(p.hosting.Addr(), p.hosting.Web), p.namedRoom(), wire.World), keptForText(width)
}

func (p *hostPage) phoneLink(width int) (link string, keep int) {
	return p.roomLink(), keptForText(width)
}

func (p *waitingPage) phoneLink(width int) (link string, keep int) {
	if !p.game.Series.Hosting || !p.showsTable() {
		return "", 0
	}
	return p.roomLink(), max(leastBoardWidth, width/2) // or it would lose the line that friends with a console need
}

func (p *projectorPage) phoneLink(width int) (link string, keep int) {
	if p.game.Visible() && !p.showsTable() { // the game counts for more
		return p.roomLink(), max(leastBoardWidth+sideWidth, width*3/4)
	}
	return p.roomLink(), keptForText(width)
}

// A qrCodeCache keeps the latest code, which takes longer to make than a frame does to draw.
type qrCodeCache struct {
	link string
	code view.QRCode
}

func (q *qrCodeCache) get(link string) view.QRCode {
	if link != q.link {
		q.link, q.code = link, view.NewQRCode(link)
	}
	return q.code
}

// drawBesideQRCode gives drawPage all of the canvas but for the page's QR code, if it has one that fits.
func (c *Client) drawBesideQRCode(canvas view.Canvas, drawPage func(view.Canvas)) {
	const captionLines = 3
	var code view.QRCode
	var size view.Size
	if inviter, invites := c.page.(phoneInviter); invites && !c.setup.Touch {
		if link, keep := inviter.phoneLink(canvas.Width); link != "" {
			code = c.qrCode.get(link)
			size = code.Size(canvas, view.Size{Width: canvas.Width - keep - 2, Height: canvas.Height - captionLines})
		}
	}
	if size.Width <= 0 {
		drawPage(canvas)
		return
	}
	left, top := canvas.Width-size.Width-1, (canvas.Height-size.Height-captionLines)/2
	canvas.Region(0, 0, left-1, canvas.Height, drawPage)
	canvas.Region(left, top, size.Width, size.Height+captionLines, func(part view.Canvas) {
		page, _, _ := strings.Cut(c.qrCode.link, "?")
		part.Center(0, part.Say(view.Accent, "Scan to play on a phone"))
		code.Draw(part, 0, 1, size)
		part.Center(size.Height+1, view.Text(view.Strong, page))
	})
}
