package ui

import (
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/wire"
)

// A navigator is all that a page can ask of the Client.
type navigator interface {
	show(page)
	showMenu()
	showAfterGame(from page)

	// These open pages that connect to a server.
	startGame(gameSetup)
	showRoomsOrPlay(gameSetup)
	showLeaderboard(addr string, back page, openAt wire.Table)

	// notify shows a message in place of the footer.
	notify(m text.Message, args ...any)
	clearNotice()

	play(audio.Effect)
	Quit()
}

// During a game a notice stays for noticeTime, or for as long as it takes to read.
const noticeTime, timeToReadColumn = 4 * time.Second, 50 * time.Millisecond

// A notice is a message that is shown in place of the footer.
type notice struct {
	text  string
	until time.Time // if it is zero, the notice stays until a key is pressed
}

func (c *Client) show(p page) {
	c.page, c.notice = p, notice{}
	p.resize(c.format)
}

func (c *Client) showMenu() { c.show(c.menu) }

// showAfterGame goes back to the rooms or the levels, if the game was chosen there, and otherwise to the menu.
func (c *Client) showAfterGame(from page) {
	switch from.(type) {
	case *roomsPage, *levelsPage:
		c.show(from)
	default:
		c.showMenu()
	}
}

func (c *Client) startGame(setup gameSetup) { c.show(newGamePage(c, c.host, c.prefs, setup, c.now)) }

// showRoomsOrPlay shows a server's rooms, or starts the game if it has no list.
func (c *Client) showRoomsOrPlay(setup gameSetup) {
	showRooms := func() {
		c.servers.offersRooms(setup.addr)
		c.prefs.update(func(s *saved.State) { s.Visit(setup.addr) })
		c.show(newRoomsPage(c, c.prefs, c.servers, setup.addr, setup.back))
	}
	if c.servers.server(setup.addr).listed {
		showRooms()
	} else {
		c.show(gameOrRoomsPage{newGamePage(c, c.host, c.prefs, setup, c.now), showRooms})
	}
}

func (c *Client) showLeaderboard(addr string, back page, openAt wire.Table) {
	c.show(newLeaderboardPage(c, c.host, c.prefs, back, openAt))
	c.host.Connect(addr, c.prefs.request.Hello())
}

func (c *Client) play(e audio.Effect) { c.host.Play(e) }

func (c *Client) clearNotice() { c.notice = notice{} }

func (c *Client) warn(warning error) {
	if warning != nil {
		c.notify("%v", warning)
	}
}

// notify gives a notice in a game a time limit, since the next key would clear
// it before it could be read.
func (c *Client) notify(m text.Message, args ...any) {
	c.notice = notice{text: c.prefs.T(m, args...)}
	if c.page.status().inGame {
		c.notice.until = c.now.Add(max(noticeTime, time.Duration(screen.Width(c.notice.text))*timeToReadColumn))
	}
}
