// Package ui owns what the player sees and does: keys, link events, time and
// the screen's size go in, and cells for the screen and requests to a Host come out.
// Each screen is a page: see page.go for how to add one, and match.go for those of a game.
//
// It does no I/O, reads no clock, and does not know which protocol a server speaks.
package ui

import (
	"cmp"
	"slices"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/link"
	"netsnake/client/internal/link/query"
	"netsnake/client/internal/play"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
	"netsnake/wire/discovery"
)

// A Host does the I/O for a Client. No method waits, or calls the Client back. One that is given a
// function calls that once, later, on the Client's goroutine, and between two calls of Client.Tick.
type Host interface {
	// It holds at most one link to a server, whose events must be passed to Client.Receive.
	play.Conn
	Leave()

	// These ask on connections of their own.
	FetchRooms(addr string, done func(query.Listing))
	FetchScores(addr string, done func(query.Leaderboard)) (cancel func())
	AskDevices(addr string, request wire.Devices, done func(wire.Devices, error))

	// These are for the local network, and are used only as far as the Setup allows.
	Browse(done func([]discovery.Server, error))
	StartHosting(name string) error
	StopHosting()
	Hosting() HostingStatus // only between those two; it does not count the player among the clients

	// KeepReplay saves a recording. The other two are used only if the Setup HasReplays.
	KeepReplay(name string, r replay.Recording)
	ListReplays(done func([]replay.Listed, error))
	OpenReplay(name string, done func(*play.Replay, error))

	KeepResults(model.Round)
	Play(audio.Effect)
	Save(saved.Change)
	Suspend()
}

// Setup is what the command line and the environment have settled.
type Setup struct {
	// Request's name, mode and speed, where they are not empty, win over the saved ones.
	// Its address, if it has one, is a server to join at once.
	Request play.Request

	Language text.Choice

	Warning    error // to show at the start
	Mute       *bool // a choice to remember
	StartMuted bool  // for this run, unless there is such a choice
	CanSuspend bool
	Patterns   bool   // rivals have them for this run, whatever is saved
	LANHost    string // this machine's address, which a spectator shows in place of localhost

	// OnlyServer, if it is not empty, is where every game is played, and the player can name no
	// other. JoinCommand is then how others reach it: a mode and a room go after it.
	OnlyServer, JoinCommand string

	// PageURL is the address of the web page, if the pages run in a browser. Touch says that a finger works them.
	PageURL string
	Touch   bool

	DefaultName string // for a player who has saved none
	NoSound     bool   // none can reach the player, so there is nothing to switch on

	// PlayNow skips the menu. That first game is played on Level, unless it is nil.
	PlayNow bool
	Level   *level.Level

	TwoPlayers bool // that game is for two at one keyboard

	// OwnLevels reads the player's folder of levels. It is nil where the player has no files.
	OwnLevels func() saved.LevelListing

	HasReplays bool         // the Host keeps a list of them
	Replay     *play.Replay // one to show at once

	CanBrowse, CanHost bool // on the local network

	// NotUTF8 says that the terminal's locale has another charset. Only ASCII can then be
	// trusted, since some pairs of EUC-KR bytes, for one, are UTF-8 for other characters.
	NotUTF8 bool
}

// ownsLink reports whether the link to the server starts at the player's own machine.
func (s *Setup) ownsLink() bool { return s.OnlyServer == "" || s.PageURL != "" }

// A Client passes input to the page that is showing, and handles the keys that
// work on every page.
type Client struct {
	*shell
	toggle toggleFilter
	drawn  beat
	qrCode qrCodeCache
}

// New starts in the menu, unless there is a server or a room to join, or a bot or
// a replay to watch. Call Resize before anything else.
func New(host Host, setup Setup, loaded saved.Report, now time.Time) *Client {
	prefs, warning := newPreferences(setup, loaded.State, host.Save)
	s := &shell{host: host, setup: setup, prefs: prefs, now: now, passwords: map[roomAddress]string{}}
	s.servers = &serverTracker{shell: s, lastKey: now, known: map[string]*knownServer{}}
	s.hosted = &hostedServer{shell: s}
	s.menu = &menuPage{basePage: basePage{s}}
	switch r := setup.Request; {
	case setup.Replay != nil:
		s.show(newViewerPage(s, setup.Replay, s.menu))
	case setup.TwoPlayers:
		s.playTwo(setup.Level, r.Remote)
	case r.Addr != "" || r.Bot || setup.PlayNow:
		first := s.newRequest(r.Addr, r.Watch)
		if setup.Level != nil {
			first.Mode = r.Mode // and not the saved one
			first = first.OnLevel(setup.Level)
		}
		if setup.PageURL != "" && r.Room != "" {
			s.invitedRoom = first
			s.setup.Request.Room = "" // only "Back to the room" leads there, and not the menu's other games
		}
		s.startGame(gameSetup{request: first, back: s.menu, quitOnFailure: setup.PageURL == ""})
	case r.Room != "":
		s.show(newJoinPage(s))
	default:
		s.show(s.menu)
	}
	s.Warn(cmp.Or(loaded.Warning, setup.Warning, warning))
	return &Client{shell: s}
}

// Pause pauses the game, if there is one that can be paused.
func (c *Client) Pause(now time.Time) {
	c.Tick(now)
	c.page.pause()
}

// Resize sets the format of the screen that Draw will be given. A game that does
// not fit it is paused.
func (c *Client) Resize(format screen.Format) {
	if format != c.format {
		c.format = format
		c.redrawSoon()
		c.page.resize()
	}
}

// Receive handles the events that have come from the link.
func (c *Client) Receive(events []link.Event, now time.Time) {
	c.now = now
	if slices.ContainsFunc(events, func(e link.Event) bool { return e.Update == nil }) {
		c.redrawSoon()
	}
	c.page.receive(events)
	c.Tick(now)
}

// Merge takes in the scores of the state as it has just been saved, which may hold another client's.
func (c *Client) Merge(stored saved.State) { c.prefs.state.Merge(stored) }

// Tick tells the Client what time it is.
func (c *Client) Tick(now time.Time) {
	c.now = now
	if until := c.notice.until; !until.IsZero() && !now.Before(until) {
		c.notice = notice{}
	}
	c.page.tick()
	if !now.Before(c.toggle.due) {
		c.releaseToggle()
	}
}

// Deadline returns when Tick is next due, or the zero time for never.
func (c *Client) Deadline() (next time.Time) {
	for _, t := range append(c.page.status().deadlines, c.notice.until, c.toggle.due) {
		if t.After(c.now) && (next.IsZero() || t.Before(next)) {
			next = t
		}
	}
	return next
}

// Draw draws the page on a blank screen. It changes nothing else.
func (c *Client) Draw(s *screen.Screen) {
	canvas := view.NewCanvas(s, c.prefs.options.Theme, c.prefs.Translator).WithPatterns(c.prefs.options.Patterns)
	c.drawBesideQRCode(canvas, c.drawPage)
	if c.hosted.asking() {
		s.Caret = screen.Caret{} // keys now answer the question
		c.hosted.drawQuestion(canvas)
	}
}

func (c *Client) drawPage(canvas view.Canvas) {
	switch footer := c.page.draw(canvas); {
	case footer == nil:
	case c.notice.text != "":
		canvas.Offer(footer.keys)
		canvas.Notice(footer.y, c.notice.text)
	case footer.keys != nil:
		canvas.Footer(footer.y, footer.keys)
	}
}

// Need returns what the page wants of a terminal that can choose the size of its cells. See screen.Format for upright.
func (c *Client) Need(upright bool) screen.Need {
	const textColumns, textLines = 40, 16
	g := c.page.status().board
	if g == nil || !g.Visible() {
		return screen.Need{Columns: textColumns, Lines: textLines}
	}
	size := fullSize(g, upright)
	return screen.Need{Columns: max(size.Width, textColumns), Lines: size.Height, Board: true}
}

// Sound returns what may be heard now.
func (c *Client) Sound() audio.Level {
	switch {
	case c.prefs.options.Mute:
		return audio.Muted
	case c.page.status().music:
		return audio.Music
	}
	return audio.Effects
}

// Done reports whether the program should end. It has failed if the game on
// the screen was cut short, or could not start.
func (c *Client) Done() (done bool, err error) { return c.quit, c.page.status().err }

// A beat names one move in a world. The zero beat is for a page that must be drawn after every event.
type beat struct {
	ticks int
	head  game.Point
}

// NeedsDraw reports whether the screen should be drawn now, and if so takes it as drawn. On a busy
// terminal, a turn or a timer in a world waits for the next move, which redraws everything anyway.
func (c *Client) NeedsDraw() bool {
	now, before := c.page.status().beat, c.drawn
	c.drawn = now
	return now == beat{} || now != before
}

// redrawSoon is for whatever should not wait for that move.
func (c *Client) redrawSoon() { c.drawn = beat{} }
