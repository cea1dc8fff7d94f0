package ui

import (
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

const (
	// The widths of the standings beside a board, and of a projector's, which are in large letters.
	sideWidth, projectorSideWidth = 23, 48

	// They go there only if that leaves the board and its roster this much.
	leastBoardWidth = 82

	// tallScreen is the height from which there is room for large letters.
	tallScreen = 40
)

// A footing is the line beneath a board, which each page fills in its own way.
type footing struct {
	y            int
	layout       view.Layout // of the board; if that does not fit, a panel says so in its place
	taken        bool        // by the roster
	showsAddress bool        // the screen has it elsewhere, in large letters
}

// drawRoom draws the board under a panel, which may be nil, and round it whatever its room and a projector add.
func (m *match) drawRoom(c view.Canvas, panel *view.Panel, drawFooting func(view.Canvas, footing) *footer) (f *footer) {
	g, shown := m.game, m.shownGame()
	side, band := margins(c, shown.game)
	c.Region(0, 0, c.Width-side, c.Height-band, func(board view.Canvas) {
		below := m.drawBoard(board, shown, panel)
		below.showsAddress = band > 0
		f = drawFooting(board, below)
		if f != nil && f.keys != nil && side > 0 { // across the whole screen, it would cut through the standings
			board.Footer(f.y, f.keys)
			f = &footer{y: c.Height - 1}
		}
	})
	c.Region(c.Width-side+1, 1, side-1, c.Height-band-2, func(beside view.Canvas) {
		height := beside.Height
		if g.Spectator && band == 0 && c.Height >= tallScreen {
			height = m.invitation().drawColumn(beside)
		}
		beside.Region(0, 0, beside.Width-1, height, func(c view.Canvas) { drawSide(c, &g.Series) })
	})
	if band > 0 {
		m.invitation().draw(c, c.Height-band, view.Medium)
	}
	return f
}

// margins returns the columns for the standings beside the board, and the lines for the
// address beneath it. They give way if the board would otherwise be drawn below its full size.
func margins(c view.Canvas, g *model.Game) (side, band int) {
	sides, bands := []int{0}, []int{0}
	if g.Series.Active() && c.Width >= leastBoardWidth+sideWidth {
		sides = []int{sideWidth, 0}
	}
	if g.Spectator && c.Height >= tallScreen {
		bands = []int{int(view.Medium) + 1, 0}
		if g.Series.Active() && c.Width >= leastBoardWidth+2*projectorSideWidth {
			sides = []int{projectorSideWidth, sideWidth, 0}
		}
	}
	if g.Room.World != nil && !g.Spectator { // its view must not change when it crashes
		return sides[0], 0
	}
	for _, dense := range []bool{false, true} {
		for _, side := range sides {
			for _, band := range bands {
				if l := c.Shrunk(side, band).GameLayout(g, view.Glide{}); l.Fits && l.Dense() == dense {
					return side, band
				}
			}
		}
	}
	return 0, 0
}

func (m *match) drawBoard(c view.Canvas, shown shownGame, panel *view.Panel) footing {
	g := shown.game
	c.Ghost = m.ghost.board() // never rotated, since a phone keeps no replays
	layout := shown.motion.layout(c, g, m.now)
	if !layout.Fits {
		m.drawTooSmall(c, layout, panel)
		return footing{y: c.Height - 1}
	}
	m.statusLine().draw(c, layout)
	below := footing{layout: layout, y: shown.motion.draw(c, layout, g, m.now)}
	if below.y == layout.Top+layout.Height && g.Shared && g.Room.World == nil && !layout.HasRoster() && g.Countdown == 0 {
		c.RosterLine(below.y, g, g.Room.Players) // it has no line of its own, and counts for more than the keys
		below.taken = true
	}
	if panel != nil {
		c.Panel(overBoard(*panel, layout, g))
	}
	return below
}

// overBoard places a panel so that it leaves the heads and the crash in view.
func overBoard(panel view.Panel, layout view.Layout, g *model.Game) view.Panel {
	panel.Over = layout
	if g.Own.Length > 0 && g.Outcome.Cause != wire.Survived {
		panel.Clear = []int{layout.LineOf(g.Own.Head.Row)}
	}
	if g.Outcome.Duel.Winner.Name != "" {
		panel.Clear = append(panel.Clear, layout.LineOf(g.Room.Snakes[g.Loser().Snake].Head.Row))
	}
	if g.Outcome.Crashed {
		panel.Clear = append(panel.Clear, layout.LineOf(g.Outcome.Site.Row))
	}
	return panel
}

func (m *match) drawTooSmall(c view.Canvas, layout view.Layout, panel *view.Panel) {
	lines := []view.Line{c.Say(view.Plain, "It needs to be %s.", formatSize(layout.Needs)), c.Say(view.Dim, "It is %dx%d.", c.Width, c.Height), nil}
	switch g := m.game; {
	case g.Stage == model.Over || g.Link.State == model.Reconnecting:
		lines = append(append(lines, panel.Title), panel.Lines...)
	case g.Stage == model.Paused:
		lines = append(lines, panel.Title)
	default:
		lines = append(lines, c.Say(view.Alert, "This game cannot pause."))
	}
	c.Panel(view.Panel{Title: c.Say(view.Alert, "Terminal too small"), Lines: lines})
}

// obstaclePanel says what keeps a game that is on from being played. It is nil if nothing does.
func (m *match) obstaclePanel() *view.Panel {
	switch g := m.game; {
	case g.Link.State == model.Reconnecting:
		return new(m.reconnectingPanel())
	case g.Queuing() && !g.Series.BetweenRounds() && !g.Waiting():
		return new(m.queuingPanel())
	}
	return nil
}

func (m *match) reconnectingPanel() view.Panel {
	g, left := m.game, roundUp(m.game.Link.WaitLeft)
	wait := m.T("The game waits for %s.", formatClock(left))
	switch {
	case g.Watching:
		wait = m.T("Your place is kept for %.0f s.", left.Seconds())
	case g.Shared:
		wait = m.T("Your seat is kept for %.0f s.", left.Seconds())
	case g.Stage == model.Paused:
		wait = m.T("The paused game waits for %s.", formatClock(left))
	}
	if left == 0 {
		wait = m.T("The server may have stopped waiting.")
	}
	lines := []view.Line{nil, m.Say(view.Plain, "The link is down."), view.Text(view.Strong, wait), nil, m.Keys(m.label(key.EndGame), "give up", m.label(key.Quit), "quit")}
	return view.Panel{Title: m.Say(view.Alert, "Reconnecting"), Lines: lines, Width: 36}
}

func (m *match) queuingPanel() view.Panel {
	title, body := text.Message("Waiting for a rival"), m.T("The duel starts when somebody joins.")
	switch g := m.game; {
	case !g.Room.Waiting:
		title, body = "Waiting for a place", m.T("Your snake enters when there is room.")
	case g.Room.Clock > 0:
		body = m.T("If nobody comes, a bot plays in %d s.", max(roundUp(g.Room.TimeLeft)/time.Second, 1))
	case g.Joined.Room != "" && !g.Watching:
		body = m.T(`It starts when a friend joins the room "%s".`, g.Joined.Room)
	}
	panel := messagePanel(m.Translator, view.Accent, title, body, "Esc", "leave", m.label(key.Quit), "quit")
	panel.Width = 36 // so that it keeps its size as the seconds run down
	return panel
}
