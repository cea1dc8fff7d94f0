// Package ui owns what the player sees and does: keys, link events, time and
// the screen's size go in, and cells for the screen and requests to a Host come out.
// Each screen is a page: see page.go for how to add one.
//
// It does no I/O, reads no clock, and does not know which protocol a server speaks.
package ui

import (
	"cmp"
	"slices"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/directory"
	"netsnake/client/internal/hosting"
	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/game/level"
	"netsnake/wire/discovery"
)

// A Network holds at most one link to a server. Its events must be passed to Client.Receive.
type Network interface {
	// Connect leaves any link, and starts one to addr, or to a local game if that is empty.
	Connect(addr string, hello []byte)
	Send([]byte)
	Leave()
}

// A LAN finds servers on the local network, and runs one for it. It is used only as far as the Setup allows.
type LAN interface {
	// Browse does not wait. One answer to each call must be passed to Client.Browsed.
	Browse()

	StartHosting(name string) error
	StopHosting()

	// Hosting is called only between those two. It does not count the player among the clients.
	Hosting() hosting.Status
}

// A Host does the I/O for a Client. None of its methods may call the Client back.
type Host interface {
	Network
	LAN

	// ConnectLevel is Connect for a local game whose server is given a level.
	ConnectLevel(l *level.Level, hello []byte)

	// FetchRooms asks a server for its rooms, on a connection of its own. It does
	// not wait. One answer to each call must be passed to Client.ReceiveRooms.
	FetchRooms(addr string, hello []byte)

	Play(audio.Effect)
	Save(saved.Change)
	Suspend()
}

// Setup is what the command line and the environment have settled.
type Setup struct {
	// Request's name, mode and speed, where they are not empty, win over the saved ones.
	Request play.Request

	Language text.Choice

	Warning    error  // to show at the start
	Addr       string // a server to join at once
	Mute       *bool  // a choice to remember
	StartMuted bool   // for this run, unless there is such a choice
	CanSuspend bool
	Patterns   bool   // rivals have them for this run, whatever is saved
	LANHost    string // this machine's address, which a spectator shows in place of localhost

	// OnlyServer, if it is not empty, is where every game is played, and the player can name no
	// other. JoinCommand is then how others reach it: a mode and a room go after it.
	OnlyServer, JoinCommand string

	DefaultName string // for a player who has saved none
	NoSound     bool   // none can reach the player, so there is nothing to switch on

	// PlayNow skips the menu. That first game is played on Level, unless it is nil.
	PlayNow bool
	Level   *level.Level

	// OwnLevels reads the player's folder of levels. It is nil where the player has no files.
	OwnLevels func() saved.LevelListing

	Replays Replays      // nil to record nothing
	Replay  *play.Replay // one to show at once

	CanBrowse, CanHost bool // on the local network

	// NotUTF8 says that the terminal's locale has another charset. Only ASCII can then be
	// trusted, since some pairs of EUC-KR bytes, for one, are UTF-8 for other characters.
	NotUTF8 bool
}

// A Client passes input to the page that is showing, and handles the keys that
// work on every page.
type Client struct {
	host       Host
	prefs      *preferences
	canSuspend bool
	servers    *serverTracker
	hosted     *hostedServer

	page   page
	menu   *menuPage // kept, so that it keeps its cursor
	notice notice
	toggle toggleFilter

	now    time.Time
	format screen.Format
	drawn  beat
	quit   bool
}

// New starts in the menu, unless there is a server or a room to join, or a bot or
// a replay to watch. Call Resize before anything else.
func New(host Host, setup Setup, loaded saved.Report, now time.Time) *Client {
	prefs, warning := newPreferences(setup, loaded.State, host.Save)
	c := &Client{host: host, prefs: prefs, canSuspend: setup.CanSuspend, now: now}
	c.servers = &serverTracker{host: host, prefs: prefs, now: now, lastKey: now, known: map[string]*knownServer{}, canBrowse: setup.CanBrowse}
	c.hosted = &hostedServer{client: c}
	c.menu = &menuPage{nav: c, prefs: prefs, servers: c.servers, canSuspend: setup.CanSuspend, ownLevels: setup.OwnLevels}
	if setup.CanHost {
		c.menu.hosted = c.hosted
	}
	switch {
	case setup.Replay != nil:
		c.show(newViewerPage(c, prefs, setup.Replay, c.menu, now))
	case setup.Addr != "" || setup.Request.Bot || setup.PlayNow:
		first := gameSetup{addr: setup.Addr, request: prefs.newRequest(setup.Addr, setup.Request.Watch), back: c.menu, quitOnFailure: true}
		if setup.Level != nil {
			first.request.Mode = setup.Request.Mode // and not the saved one
			first = first.onLevel(setup.Level)
		}
		c.startGame(first)
	case setup.Request.Room != "":
		c.show(newJoinPage(c, prefs, c.servers))
	default:
		c.showMenu()
	}
	c.warn(cmp.Or(loaded.Warning, setup.Warning, warning))
	return c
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
		c.page.resize(format)
	}
}

// Receive handles the events that have come from the link.
func (c *Client) Receive(events []link.Event, now time.Time) {
	c.setTime(now)
	if slices.ContainsFunc(events, func(e link.Event) bool { return e.Update == nil }) {
		c.redrawSoon()
	}
	c.page.receive(events, now)
	c.Tick(now)
}

// ReceiveRooms handles an answer to Host.FetchRooms.
func (c *Client) ReceiveRooms(listing directory.Listing, now time.Time) {
	c.setTime(now)
	c.servers.record(listing)
	c.page.receiveRooms(listing)
	c.Tick(now)
}

// Browsed handles an answer to LAN.Browse.
func (c *Client) Browsed(servers []discovery.Server, err error, now time.Time) {
	c.setTime(now)
	c.servers.browsed(servers, err)
	c.Tick(now)
}

func (c *Client) setTime(now time.Time) { c.now, c.servers.now = now, now }

// Saved handles the result of a save. The store may hold another client's scores.
func (c *Client) Saved(r saved.Report, now time.Time) {
	c.Tick(now)
	c.prefs.state.Merge(r.State)
	c.warn(r.Warning)
}

// Tick tells the Client what time it is.
func (c *Client) Tick(now time.Time) {
	c.setTime(now)
	if until := c.notice.until; !until.IsZero() && !now.Before(until) {
		c.notice = notice{}
	}
	c.page.tick(now)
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
	switch footer := c.page.draw(canvas); {
	case footer == nil:
	case c.notice.text != "":
		canvas.Notice(footer.y, c.notice.text)
	case footer.keys != nil:
		canvas.Footer(footer.y, footer.keys)
	}
	if c.hosted.asking() {
		s.Caret = screen.Caret{} // keys now answer the question
		c.hosted.drawQuestion(canvas)
	}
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

// Quit is Close, after a question if others are on the player's server.
func (c *Client) Quit() { c.hosted.confirm("Quit, and stop hosting?", c.Close) }

// Close leaves any game, saves its score, and ends the program.
func (c *Client) Close() {
	c.page.prepareQuit()
	c.quit = true
}

// Done reports whether the program should end. It has failed if the game on
// the screen was cut short, or could not start.
func (c *Client) Done() (done bool, err error) { return c.quit, c.page.status().err }
