package ui

import (
	"fmt"
	"time"

	"netsnake/client/internal/play/model"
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

	// hurryTime is when the clock of a round turns red.
	hurryTime = 10 * time.Second
)

// draw draws the game, and round it whatever its room and a projector add.
func (p *gamePage) draw(c view.Canvas) (f *footer) {
	g := p.game
	switch {
	case p.showsLastSeries():
		return p.drawLastSeries(c)
	case p.awaitsPlay():
		return p.drawAwaitingPlay(c)
	case p.showsTable():
		f = p.drawTable(c)
		if p.drawQuestion(c, f.y) {
			return nil
		}
		return f
	case !g.Visible():
		return p.drawGame(c)
	}
	side, band := p.margins(c)
	c.Region(0, 0, c.Width-side, c.Height-band, func(board view.Canvas) {
		f = p.drawGame(board)
		if f != nil && g.Running() && g.Link.State != model.Reconnecting {
			if keys := p.roomKeys(board.Width, f.keys, band == 0); keys != nil {
				f.keys, f.y = keys, min(f.y, board.Height-1)
			}
		}
		if f != nil && f.keys != nil && side > 0 { // across the whole screen, it would cut through the standings
			board.Footer(f.y, f.keys)
			f = &footer{y: c.Height - 1}
		}
	})
	c.Region(c.Width-side+1, 1, side-1, c.Height-band-2, func(beside view.Canvas) {
		height := beside.Height
		if g.Spectator && band == 0 && c.Height >= tallScreen {
			height = p.drawAddressColumn(beside)
		}
		beside.Region(0, 0, beside.Width-1, height, p.drawSide)
	})
	if band > 0 {
		p.drawInvitation(c, c.Height-band, view.Medium)
	}
	return f
}

// margins returns the columns for the standings beside the board, and the lines for the
// address beneath it. They give way if the board would otherwise be drawn below its full size.
func (p *gamePage) margins(c view.Canvas) (side, band int) {
	g, sides, bands := p.game, []int{0}, []int{0}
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

// roomKeys returns what replaces the usual line beneath the board, or nil.
func (p *gamePage) roomKeys(width int, usual view.Line, withAddress bool) view.Line {
	switch g := p.game; {
	case g.Spectator:
		return p.projectorKeys(width, withAddress)
	case g.Benched():
		return p.benchKeys(width)
	case g.Series.Active() && usual != nil:
		return view.FirstThatFits(width, spaced(p.roundLine(), usual), p.roundLine())
	}
	return nil
}

// roundLine returns the round that is on and its clock, or nil.
func (p *gamePage) roundLine() view.Line {
	s := &p.game.Series
	if s.Stage != wire.Playing || p.showsTable() {
		return nil
	}
	line := view.Stats(p.T("Round"), fmt.Sprintf("%d/%d", s.Round, s.Rounds))
	if s.Clock > 0 && p.game.Watching { // a player has it in the status line
		line = line.Then(clockRole(s), "  "+formatClock(roundUp(s.TimeLeft)))
	}
	return line
}

func (p *gamePage) clockLine() view.Line {
	s := &p.game.Series
	return p.Compose(view.Dim, "%s left", view.Text(clockRole(s), formatClock(roundUp(s.TimeLeft))))
}

func clockRole(s *model.Series) view.Role {
	if s.TimeLeft <= hurryTime {
		return view.Alert
	}
	return view.Strong
}

// drawSide draws the standings beside a board.
func (p *gamePage) drawSide(c view.Canvas) {
	s, y, large := &p.game.Series, 2, c.Width > sideWidth
	c.Center(0, view.Text(view.Accent, roundTitle(c.Translator, s)))
	if s.Stage == wire.Playing && s.Clock > 0 && c.Height >= tallScreen-10 {
		most := view.Medium
		if large {
			most = view.Large
		}
		y = c.Banner(y, clockRole(s), formatClock(roundUp(s.TimeLeft)), most) + 1
	}
	if next := view.NextUp(s, 1); next != nil && s.Stage == wire.Playing {
		c.Center(y, view.Stats(c.T("Next"), next[0]))
		y += 2
	}
	c.Region(0, y, c.Width, c.Height, func(rest view.Canvas) { drawStandings(rest, s, large) })
}

// drawStandings fills a canvas. With large, the leaders stand out if there is room.
func drawStandings(c view.Canvas, s *model.Series, large bool) {
	leaders := 0
	for large && leaders < min(len(s.People), 5) && s.People[leaders].Points > 0 && (leaders+1)*view.LeaderLines <= c.Height*3/5 {
		leaders++
	}
	c.Region(0, c.Leaders(s, leaders), c.Width, c.Height, func(rest view.Canvas) { rest.Standings(s, leaders) })
}
