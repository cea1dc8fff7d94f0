package ui

import (
	"time"

	"netsnake/client/internal/play"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A shell is what all pages share: the host, the player's choices, the time, and the way to other pages.
type shell struct {
	host    Host
	setup   Setup // the pages may change its Request's room, and switch its autopilot off
	prefs   *preferences
	servers *serverTracker
	hosted  *hostedServer
	losses  live.Losses

	passwords   map[roomAddress]string // for this run only
	askedName   bool
	invitedRoom play.Request // for the room that a web page's address names, if any

	page   page      // the one that is showing
	menu   *menuPage // kept, so that it keeps its cursor
	notice notice

	now    time.Time
	format screen.Format
	quit   bool
}

// During a game a notice stays for noticeTime, or for as long as it takes to read.
const noticeTime, timeToReadColumn = 4 * time.Second, 50 * time.Millisecond

// A notice is a message that is shown in place of the footer.
type notice struct {
	text  string
	until time.Time // if it is zero, the notice stays until a key is pressed
}

func (s *shell) show(p page) {
	s.page, s.notice = p, notice{}
	p.resize()
}

// showRoomsOrPlay shows a server's rooms. If it is not known to have any, it starts a game, and
// goes to the rooms instead if a welcome comes. So a classic server is played on at once, unprobed.
func (s *shell) showRoomsOrPlay(setup gameSetup) {
	addr := setup.request.Addr
	setup.showRooms = func() {
		s.servers.offersRooms(addr)
		s.prefs.visit(addr)
		s.show(newRoomsPage(s, addr, setup.back))
	}
	if s.servers.server(addr).listed {
		setup.showRooms()
	} else {
		s.startGame(setup)
	}
}

func (s *shell) clearNotice() { s.notice = notice{} }

// Warn shows a warning, unless it is nil.
func (s *shell) Warn(warning error) {
	if warning != nil {
		s.notify("%v", warning)
	}
}

// notify shows a message in place of the footer. In a game it gets a time limit,
// since the next key would clear it before it could be read.
func (s *shell) notify(m text.Message, args ...any) {
	s.notice = notice{text: s.prefs.T(m, args...)}
	if s.page.status().inGame {
		s.notice.until = s.now.Add(max(noticeTime, time.Duration(screen.Width(s.notice.text))*timeToReadColumn))
	}
}

// Quit is Close, after a question if others are on the player's server. A web page cannot close itself, so it shows the menu.
func (s *shell) Quit() {
	if s.setup.PageURL != "" {
		s.page.prepareQuit()
		s.show(s.menu)
		return
	}
	s.hosted.confirm("Quit, and stop hosting?", s.Close)
}

// Close leaves any game, saves its score, and ends the program.
func (s *shell) Close() {
	s.page.prepareQuit()
	s.quit = true
}

// gameHere returns a game that needs no choice of server: a local one, or one on the only server.
func (s *shell) gameHere(back page) gameSetup {
	return gameSetup{request: s.newRequest(s.setup.OnlyServer, false), back: back}
}

// newRequest returns the request for a game at addr, under the options in force.
func (s *shell) newRequest(addr string, watch bool) play.Request {
	request, flagMode := s.setup.Request, s.setup.Request.Mode
	request.Name, request.Mode, request.Speed = s.prefs.options.Name, s.prefs.options.Mode, s.prefs.options.Speed
	request.Addr, request.Watch, request.Losses = addr, watch, &s.losses
	request.Skill = s.prefs.options.Skill
	if addr == "" {
		request.Room = ""
	}
	switch {
	case watch && (!flagMode.Shared() || flagMode != request.Mode):
		request.Mode = "" // any game, since only --mode narrows the choice
	case request.Room != "" && !request.Mode.Shared():
		request.Mode = "" // whatever is played in that room
	case request.Mode == wire.Solo && flagMode != wire.Solo:
		request.Mode = "" // whatever is played at that address
	}
	request.Bot = request.Bot && !watch
	return request
}
