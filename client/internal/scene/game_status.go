package scene

import (
	"fmt"
	"slices"
	"strconv"

	"netsnake/client/internal/model"
	"netsnake/client/internal/view"
)

// drawStatus draws the line above the board. Where room is short, the link counts
// for more than anything but the score.
func (p *gamePage) drawStatus(c view.Canvas, layout view.Layout) {
	scores, pace, links := p.scoreLines(), p.paceLine(), linkLines(p.game.Link)
	for _, link := range links {
		for _, score := range scores {
			if pace != nil && c.Status(layout, score, slices.Concat(pace, view.Text(view.Plain, "   "), link)) {
				return
			}
			// A duel's clock is worth more than the best score, and a solo game's pace is not.
			if !p.game.Shared && c.Status(layout, score, link) {
				return
			}
		}
		if slices.ContainsFunc(scores, func(score view.Line) bool { return c.Status(layout, score, link) }) {
			return
		}
	}
	left := scores[0]
	switch {
	case left.Width()+2+pace.Width() <= layout.Width-2:
		c.Status(layout, left, pace)
	case layout.HasRoster():
		c.Write(layout.Left, layout.Top-1, left.Wrap(layout.Width)[0])
	default:
		c.Footer(layout.Top-1, left)
	}
}

// scoreLines returns the ways to show how the player is doing, the longest first.
func (p *gamePage) scoreLines() []view.Line {
	g := p.game
	if g.Watching {
		return []view.Line{view.Text(view.Dim, "Watching")}
	}
	pairs := []string{"Score", strconv.Itoa(g.Score), "Length", strconv.Itoa(g.Own.Length), "Best", strconv.Itoa(p.prefs.state.Best(scoreKind(g)))}
	if p.request.Bot {
		pairs[4], pairs[5] = "Player", "bot"
	}
	return []view.Line{view.Stats(pairs...), view.Stats(pairs[:4]...), view.Stats(pairs[:2]...)}
}

// paceLine returns a duel's clock, a solo game's speed, or nil.
func (p *gamePage) paceLine() view.Line {
	switch g := p.game; {
	case g.Room.Clock > 0 && !g.Room.Waiting:
		return view.Text(view.Strong, formatClock(g.Room.TimeLeft)).Then(view.Dim, " left")
	case g.Delay > 0 && !g.Shared:
		return view.Text(view.Strong, fmt.Sprintf("%.1f", 1/g.Delay.Seconds())).Then(view.Dim, " cells/s")
	}
	return nil
}

// linkLines returns the ways to show how the link is doing, the longest first.
func linkLines(l model.Link) []view.Line {
	poor, milliseconds := view.Text(view.Alert, "poor link"), strconv.FormatInt(l.RoundTrip.Milliseconds(), 10)
	switch {
	case l.State == model.Reconnecting:
		return []view.Line{view.Text(view.Alert, "no link")}
	case l.State == model.Poor && l.RoundTrip > 0:
		return []view.Line{poor.Then(view.Dim, ", ping ").Then(view.Strong, milliseconds).Then(view.Dim, " ms"), poor}
	case l.State == model.Poor:
		return []view.Line{poor}
	case l.RoundTrip > 0:
		return []view.Line{view.Text(view.Dim, "ping ").Then(view.Strong, milliseconds).Then(view.Dim, " ms")}
	}
	return nil
}
