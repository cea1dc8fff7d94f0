// Package scene owns what the player sees and does: keys, link events and time
// go in, and cells for the screen and requests to a Host come out.
//
// It does no I/O, and reads no clock.
package scene

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"netsnake/client/internal/key"
	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/screen"
	"netsnake/client/internal/sound"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

// noticeTime is how long a notice stays during a game.
const noticeTime = 4 * time.Second

// A Host does what the scenes cannot. None of its methods may call a Client back.
type Host interface {
	// Connect leaves any link, and starts one to addr, or to a local game if that is empty.
	Connect(addr string, hello []byte)
	Send([]byte)
	Leave()

	Play(sound.Effect)
	Save(saved.Change)
	Suspend()
}

// Setup is what the command line and the environment have settled.
type Setup struct {
	// Request's name, mode and speed, where they are not empty, win over the saved ones.
	Request play.Request

	Addr       string // a server to join at once
	Mute       *bool  // a choice to remember
	StartMuted bool   // for this run, unless there is such a choice
	CanSuspend bool
}

// A page is one scene.
type page interface {
	press(key.Key)
	draw(view.Canvas)
}

// A Client is every scene, and which one is showing.
type Client struct {
	host    Host
	setup   Setup
	state   saved.State
	options saved.Options // those in force, which flags may have changed for this run
	page    page
	menu    *menu
	now     time.Time
	quit    bool

	notice      string
	noticeUntil time.Time // if it is zero, the notice stays until a key is pressed
}

// New starts in the menu, unless there is a server or a room to join, or a bot to watch.
func New(host Host, setup Setup, loaded saved.Report, now time.Time) *Client {
	c := &Client{host: host, setup: setup, state: loaded.State, now: now}
	stored, mistake := usable(loaded.State.Options)
	c.options = saved.Options{
		Name:  cmp.Or(setup.Request.Name, stored.Name),
		Mode:  cmp.Or(setup.Request.Mode, stored.Mode),
		Speed: cmp.Or(setup.Request.Speed, stored.Speed),
		Theme: stored.Theme,
		Mute:  stored.Mute || setup.StartMuted,
	}
	if setup.Mute != nil {
		c.mute(*setup.Mute)
	}
	c.menu = &menu{Client: c}
	c.page = c.menu
	if setup.Addr != "" || setup.Request.Bot {
		c.startRound(setup.Addr, c.newRequest(setup.Addr, setup.Request.Watch), c.menu).launched = true
	} else if setup.Request.Room != "" {
		c.page = newJoin(c)
	}
	c.notify(cmp.Or(loaded.Warning, mistake))
	return c
}

// usable puts defaults in place of the saved options that are empty, or were
// mistyped by hand. It also returns a warning about the first mistake.
func usable(o saved.Options) (_ saved.Options, warning string) {
	if err := wire.CheckName(o.Name); err != nil && o.Name != "" {
		warning = fmt.Sprintf("The saved name %.20q is not used: %v.", o.Name, err)
		o.Name = ""
	}
	warning = cmp.Or(warning, unknown("mode", wire.Modes(), o.Mode), unknown("speed", wire.Speeds(), o.Speed), unknown("theme", view.Themes(), o.Theme))
	o.Mode = oneOf(wire.Modes(), o.Mode, wire.Solo)
	o.Speed = oneOf(wire.Speeds(), o.Speed, wire.Normal)
	o.Theme = oneOf(view.Themes(), o.Theme, view.Themes()[0])
	return o, warning
}

func oneOf[T ~string](known []T, value, otherwise T) T {
	if slices.Contains(known, value) {
		return value
	}
	return otherwise
}

// unknown returns a warning, unless a saved option is empty or known.
func unknown[T ~string](option string, known []T, value T) string {
	if value == "" || slices.Contains(known, value) {
		return ""
	}
	return fmt.Sprintf("The saved %s %.20q is not one of %v.", option, value, known)
}

// Press takes in a key.
func (c *Client) Press(k key.Key, now time.Time) {
	c.Tick(now)
	if c.noticeUntil.IsZero() {
		c.notice = ""
	}
	if _, typing := c.page.(typist); !typing {
		switch k = k.Command(); k {
		case 'q':
			k = key.Interrupt
		case 'm':
			c.mute(!c.options.Mute)
			c.notify("Sound " + onOff(!c.options.Mute))
			return
		}
	}

	switch r, inRound := c.page.(*round); {
	case k == key.Interrupt:
		c.Quit()
	case k != key.Suspend:
		c.page.press(k)
	case !c.setup.CanSuspend:
	case inRound:
		r.suspend()
	default:
		c.host.Suspend()
	}
}

// Paste takes in a pasted character. It is of use only as text, and is never a command.
func (c *Client) Paste(k key.Key) {
	if t, typing := c.page.(typist); typing && k > key.None {
		t.paste(k)
	}
}

// Pause pauses the game, if there is one that can be paused.
func (c *Client) Pause() {
	if r, ok := c.page.(*round); ok {
		r.game.Pause()
	}
}

// Take takes in what has come from the link.
func (c *Client) Take(events []link.Event, now time.Time) {
	c.now = now
	if p, linked := c.page.(interface{ take([]link.Event) }); linked {
		p.take(events)
	}
}

// Saved takes in what came of a save. The file may hold another client's scores.
func (c *Client) Saved(r saved.Report, now time.Time) {
	c.now = now
	for _, best := range slices.Backward(r.State.Bests) {
		c.state.Record(best)
	}
	c.notify(r.Warning)
}

// Deadline returns when Tick is next due, or the zero time for never.
func (c *Client) Deadline() (next time.Time) {
	times := []time.Time{c.noticeUntil}
	if r, ok := c.page.(*round); ok {
		times = append(times, r.deadlines()...)
	}
	for _, t := range times {
		if t.After(c.now) && (next.IsZero() || t.Before(next)) {
			next = t
		}
	}
	return next
}

// Tick takes in the passing of time.
func (c *Client) Tick(now time.Time) {
	c.now = now
	if r, ok := c.page.(*round); ok {
		r.tick()
	}
}

// Draw draws the scene on a blank screen. A game that does not fit it is paused.
func (c *Client) Draw(s *screen.Screen) { c.page.draw(view.NewCanvas(s, c.options.Theme)) }

// Sound returns what may be heard now.
func (c *Client) Sound() sound.Level {
	r, inRound := c.page.(*round)
	switch {
	case c.options.Mute:
		return sound.Muted
	case inRound && r.game.Stage == play.Moving:
		return sound.Music
	}
	return sound.Effects
}

// Quit leaves any game, and keeps its score.
func (c *Client) Quit() {
	if r, ok := c.page.(*round); ok {
		r.leave()
	}
	c.quit = true
}

// Done reports whether the program should end. It has failed if the game on
// the screen was cut short, or could not start.
func (c *Client) Done() (done bool, err error) {
	if r, ok := c.page.(*round); ok && !r.rewatches() {
		err = r.game.Outcome.Err
	}
	return c.quit, err
}

// remember applies a change both here and to the file.
func (c *Client) remember(change saved.Change) {
	change(&c.state)
	c.host.Save(change)
}

// choose puts a change of options in force, and remembers it.
func (c *Client) choose(change func(*saved.Options)) {
	change(&c.options)
	c.remember(func(s *saved.State) { change(&s.Options) })
}

func (c *Client) mute(on bool) { c.choose(func(o *saved.Options) { o.Mute = on }) }

// notify shows text in place of the line of keys. In a game, where keys come
// thick and fast, it goes by the clock.
func (c *Client) notify(text string) {
	if text == "" {
		return
	}
	c.notice, c.noticeUntil = text, time.Time{}
	if _, ok := c.page.(*round); ok {
		c.noticeUntil = c.now.Add(noticeTime)
	}
}

func (c *Client) drawFooter(canvas view.Canvas, y int, keys view.Line) {
	if c.notice != "" && (c.noticeUntil.IsZero() || c.now.Before(c.noticeUntil)) {
		canvas.Notice(y, c.notice)
	} else if keys != nil {
		canvas.Footer(y, keys)
	}
}
