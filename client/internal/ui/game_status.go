package ui

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// drawStatus draws the line above the board. Where room is short, the link counts
// for more than anything but the score.
func (p *gamePage) drawStatus(c view.Canvas, layout view.Layout) {
	scores, pace, links := p.scoreLines(), p.paceLine(), linkLines(p.Translator, p.game.Link)
	if (p.request.Local || p.prefs.onlyServer != "") && p.game.Link.State != model.Reconnecting { // the link is not the player's own
		links = nil
	}
	for _, link := range links {
		for left, right := range statusChoices(scores, pace, link, p.game.Shared) {
			if c.StatusFits(layout, left, right) {
				c.Status(layout, left, right)
				return
			}
		}
	}
	left := scores[0]
	if g := p.game; g.Series.Clock > 0 && !g.Watching { // a round's clock counts for more than the rank
		left = scores[min(1, len(scores)-1)]
	}
	if p.game.Goal > 0 && left.Width() > c.Width { // its meter cannot be cut
		left = scores[1]
	}
	switch {
	case left.Width()+2+pace.Width() <= layout.Width-2:
		c.Status(layout, left, pace)
	case layout.HasRoster():
		c.Write(layout.Left, layout.Top-1, left.Shorten(layout.Width))
	default:
		c.Footer(layout.Top-1, left)
	}
}

// statusChoices yields the two ends of a status line that shows the link, the fullest first.
// A solo game's pace is the first thing to go, and a duel's clock is the last.
func statusChoices(scores []view.Line, pace, link view.Line, paceIsClock bool) iter.Seq2[view.Line, view.Line] {
	withPace := scores[:1]
	if paceIsClock {
		withPace = scores
	}
	return func(yield func(left, right view.Line) bool) {
		for _, score := range withPace {
			if pace != nil && !yield(score, slices.Concat(pace, view.Text(view.Plain, "   "), link)) {
				return
			}
		}
		for _, score := range scores {
			if !yield(score, link) {
				return
			}
		}
	}
}

// scoreLines returns the ways to show how the player is doing, the longest first.
func (p *gamePage) scoreLines() []view.Line {
	g := p.game
	if w := g.Room.World; w != nil && w.Spectating && w.Focus.Length > 0 && !p.justEnded() {
		return []view.Line{view.Stats(p.T("Watching"), w.Focus.Name, p.T("Length"), strconv.Itoa(w.Focus.Length)), view.Stats(p.T("Watching"), w.Focus.Name)}
	}
	if g.Watching {
		return p.watchingLines()
	}
	if g.Goal > 0 {
		return p.goalLines()
	}
	pairs := []string{p.T("Score"), strconv.Itoa(g.Score), p.T("Length"), strconv.Itoa(g.Own.Length), p.T("Best"), strconv.Itoa(p.prefs.state.Best(scoreKind(g)))}
	if g.Joined.Mode == wire.Daily {
		pairs[4], pairs[5] = p.T("Today's best"), strconv.Itoa(p.prefs.state.Daily.ScoreOn(g.Joined.Level))
	}
	if p.request.Bot {
		pairs[4], pairs[5] = p.T("Player"), p.T("bot")
	}
	if w := g.Room.World; w != nil && w.Rank > 0 && !p.request.Bot {
		pairs[4], pairs[5] = p.T("Rank"), fmt.Sprintf("%d/%d", w.Rank, w.Population)
	}
	return []view.Line{view.Stats(pairs...), view.Stats(pairs[:4]...), view.Stats(pairs[:2]...)}
}

// paceLine returns a duel's clock, a solo game's speed, or nil.
func (p *gamePage) paceLine() view.Line {
	switch g := p.game; {
	case g.Room.Clock > 0 && !g.Room.Waiting:
		return p.Compose(view.Dim, "%s left", view.Text(view.Strong, formatClock(g.Room.TimeLeft)))
	case g.Series.Clock > 0 && g.Series.Stage == wire.Playing && !g.Watching:
		return p.clockLine()
	case g.Delay > 0 && !g.Shared:
		return p.Compose(view.Dim, "%s cells/s", view.Text(view.Strong, fmt.Sprintf("%.1f", 1/g.Delay.Seconds())))
	}
	return nil
}

// linkLines returns the ways to show how the link is doing, the longest first.
func linkLines(t view.Translator, l model.Link) []view.Line {
	poor := t.Say(view.Alert, "poor link")
	ping := t.Compose(view.Dim, "ping %s ms", view.Text(view.Strong, strconv.FormatInt(l.RoundTrip.Milliseconds(), 10)))
	switch {
	case l.State == model.Reconnecting:
		return []view.Line{t.Say(view.Alert, "no link")}
	case l.State == model.Poor && l.RoundTrip > 0:
		return []view.Line{slices.Concat(poor.Then(view.Dim, ", "), ping), poor}
	case l.State == model.Poor:
		return []view.Line{poor}
	case l.RoundTrip > 0:
		return []view.Line{ping}
	}
	return nil
}
