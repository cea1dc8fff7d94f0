package ui

import (
	"fmt"
	"slices"
	"time"
	"unicode"
	"unicode/utf8"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
)

// A page is one screen, such as the menu or a game. The Client shows one at a time.
//
// A page that is only read can be a listPage, as newHelpPage is. For any other, write a type that embeds
// basePage and has press and draw, and pass it to show. Most pages are opened from the list in menuPage.items.
type page interface {
	// press handles a key, or the action that it is bound to, such as key.Pause.
	press(key.Key)

	// toggles reports whether a second press of a key would now undo or overshoot the first.
	// Holding such a key down counts as one press.
	toggles(key.Key) bool

	// draw draws the page, and returns its footer, or nil for none. It must change
	// nothing: whatever depends on the time or the size belongs in tick or resize.
	draw(view.Canvas) *footer

	// paste handles a pasted character, if the page's status is typing.
	paste(key.Key)

	// receive handles events from the link that the page has opened.
	receive([]link.Event)

	// tick is called at the deadlines in the page's status, and at other times too.
	tick()

	// resize is called when the page is shown, and when the screen's format changes.
	resize()

	// pause pauses a game, if the page has one that can be paused.
	pause()

	// prepareSuspend reports whether the program may be suspended at once. If not,
	// the page must call Host.Suspend itself when it is ready.
	prepareSuspend() (ready bool)

	// prepareQuit finishes the page's work, because the program is ending.
	prepareQuit()

	status() status
}

// A status is what the Client needs to know about the page that is showing.
type status struct {
	typing     bool        // letters are text, and not commands
	binding    bool        // letters are keys to bind, and not commands
	twoPlayers bool        // the letters that steer stay letters, so that they can be told from the arrows
	asksToQuit bool        // key.Quit goes to the page, which asks first
	inGame     bool        // notices go away after a while, and not at the next key
	music      bool        // the music should play
	board      *model.Game // the game whose board it shows, or nil
	beat       beat        // see NeedsDraw
	err        error       // the program has failed, if it ends on this page
	deadlines  []time.Time // when tick is due; any that have passed are ignored
}

// basePage has the shell, and a default for every method of a page but press and draw.
type basePage struct{ *shell }

func (basePage) toggles(k key.Key) bool { return isConfirm(k) }
func (basePage) paste(key.Key)          {}
func (basePage) receive([]link.Event)   {}
func (basePage) tick()                  {}
func (basePage) resize()                {}
func (basePage) pause()                 {}
func (basePage) prepareSuspend() bool   { return true }
func (basePage) prepareQuit()           {}
func (basePage) status() status         { return status{} }

// A footer is the line of a page that lists its keys. A notice takes its place.
type footer struct {
	y    int
	keys view.Line // if nil, only a notice is drawn there
}

// bottomFooter returns a footer on the last line, from pairs of a key and what it does.
func bottomFooter(c view.Canvas, keys ...text.Message) *footer {
	return &footer{c.Height - 1, c.Keys(keys...)}
}

// drawPanel draws the box in which most pages have their content.
func drawPanel(c view.Canvas, title text.Message, lines []view.Line) {
	c.Panel(view.Panel{Title: c.Say(view.Accent, title), Lines: lines})
}

// messagePanel returns a panel with one piece of text, above a line of keys.
func messagePanel(t view.Translator, role view.Role, title text.Message, body string, keys ...text.Message) view.Panel {
	return view.Panel{Title: t.Say(role, title), Lines: []view.Line{nil, view.Text(view.Plain, body), nil, t.Keys(keys...)}}
}

// spaced joins the lines that are not nil, with a gap between them.
func spaced(lines ...view.Line) (all view.Line) {
	for _, l := range lines {
		if all.Width() > 0 && l.Width() > 0 {
			all = all.Then(view.Plain, "   ")
		}
		all = slices.Concat(all, l)
	}
	return all
}

// capitalize makes the first letter a capital.
func capitalize(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:]
}

func formatClock(d time.Duration) string {
	seconds := int(d.Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func roundUp(d time.Duration) time.Duration { return (d + time.Second - 1).Truncate(time.Second) }

func formatSize(s view.Size) string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }
