package ui

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// verdictShown is how long a result stays above a board that has moved on to another duel, or another snake.
const verdictShown = 6 * time.Second

// A statusLine is what the line above a board is made from.
type statusLine struct {
	view.Translator
	game  *model.Game
	state *saved.State

	bot          bool // the autopilot plays
	ownLink      bool // the link is the player's own, and so worth showing
	justEnded    bool // a life has
	previousBest int  // from before that life
}

func (m *match) statusLine() statusLine {
	crowded := m.Touch && m.game.Link.State == model.Good // a phone's line has better uses than a ping
	return statusLine{
		Translator: m.Translator, game: m.game, state: &m.prefs.state, bot: m.request.Bot, previousBest: m.records.previousBest,
		ownLink: !m.request.Local() && m.setup.ownsLink() && !crowded, justEnded: m.now.Sub(m.lifeEndedAt) < verdictShown,
	}
}

// draw draws the line above the board. Where room is short, the link counts
// for more than anything but the score.
func (s statusLine) draw(c view.Canvas, layout view.Layout) {
	scores, pace, links := s.scoreLines(), s.paceLine(), linkLines(s.Translator, s.game.Link)
	if !s.ownLink && s.game.Link.State != model.Reconnecting {
		links = nil
	}
	for _, link := range links {
		for left, right := range statusChoices(scores, pace, link, s.game.Shared) {
			if c.StatusFits(layout, left, right) {
				c.Status(layout, left, right)
				return
			}
		}
	}
	const margins, gap = 2, 2
	left, room := scores[0], layout.Width-margins-gap-pace.Width()
	if g := s.game; g.Series.Clock > 0 && !g.Watching { // a round's clock counts for more than the rank
		left = view.FirstThatFits(room, scores[min(1, len(scores)-1):]...)
	}
	if s.game.Goal > 0 && left.Width() > c.Width { // its meter cannot be cut
		left = scores[1]
	}
	switch {
	case left.Width() <= room:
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
func (s statusLine) scoreLines() []view.Line {
	g := s.game
	if w := g.Room.World; w != nil && w.Spectating && w.Focus.Length > 0 && !s.justEnded {
		name := s.NameOf(w.Focus.Name, w.Focus.Bot)
		return []view.Line{view.Stats(s.T("Watching"), name, s.T("Score"), strconv.Itoa(w.Focus.Score())), view.Stats(s.T("Watching"), name)}
	}
	if g.Watching {
		return s.watchingLines()
	}
	if g.Goal > 0 {
		return s.goalLines()
	}
	pairs := []string{s.T("Score"), strconv.Itoa(g.Score), s.T("Length"), strconv.Itoa(g.Own.Length), s.T("Best"), strconv.Itoa(s.state.Best(scoreKind(g)))}
	if g.Joined.Mode == wire.Daily {
		pairs[4], pairs[5] = s.T("Today's best"), strconv.Itoa(s.state.Daily.ScoreOn(g.Joined.Level))
	}
	if s.bot {
		pairs[4], pairs[5] = s.T("Player"), s.T("bot")
	}
	if w := g.Room.World; w != nil && w.Rank > 0 && !s.bot {
		pairs[4], pairs[5] = s.T("Rank"), fmt.Sprintf("%d/%d", w.Rank, w.Population)
	}
	if g.Room.World != nil && g.Stage != model.Over {
		meter := dashMeter(s.Translator, g.Own)
		return []view.Line{
			spaced(view.Stats(pairs...), meter), spaced(view.Stats(slices.Concat(pairs[:2], pairs[4:])...), meter), spaced(view.Stats(pairs[:2]...), meter),
		}
	}
	return []view.Line{view.Stats(pairs...), view.Stats(pairs[:4]...), view.Stats(pairs[:2]...)}
}

// goalLines are the scoreLines of a level that has a goal.
func (s statusLine) goalLines() []view.Line {
	const meterWidth = 10
	g := s.game
	pairs := []string{s.T("Goal"), fmt.Sprintf("%d/%d", g.Eaten(), g.Goal), s.T("Score"), strconv.Itoa(g.Score)}
	full := slices.Concat(
		view.Text(view.Accent, s.Level(g.Joined.Level)+" "), view.Meter(view.Accent, g.Eaten()*meterWidth/g.Goal, meterWidth), view.Text(view.Plain, " "), view.Stats(pairs...))
	return []view.Line{full, view.Stats(pairs...), view.Stats(pairs[:2]...)}
}

// watchingLines returns what the status line says in place of a score, the longest first.
func (s statusLine) watchingLines() (lines []view.Line) {
	if g := s.game; g.Last.Duel.Cause == "" && g.Waiting() || s.justEnded {
		lines = s.lifeLines()
	}
	return append(lines, s.Say(view.Dim, "Watching"))
}

// lifeLines returns the ways to tell how the last game ended, the longest first, or nil if none has.
func (s statusLine) lifeLines() (lines []view.Line) {
	life := s.game.Last
	if s.game.Lives == 0 {
		return nil
	}
	title, why := describeLife(s.Translator, life)
	head := title
	if life.Duel.Cause == "" && life.Cause != wire.Won {
		head = view.Text(view.Alert, why)
		if why == "" {
			head = s.Say(view.Accent, "Time is up.")
		}
	} else {
		lines = append(lines, title.Then(view.Plain, "   "+why))
	}
	if life.Watched {
		return append(lines, head)
	}
	stats := view.Stats(s.T("Length"), strconv.Itoa(life.Length))
	if !s.game.Series.Active() || s.game.Joined.Mode == wire.World {
		stats = view.Stats(s.T("Score"), strconv.Itoa(life.Score))
	}
	var praise view.Line
	switch {
	case life.Rank > 0:
		praise = s.Say(view.Accent, "Number %d on this server!", life.Rank)
	case life.Score > s.previousBest && !s.bot:
		praise = s.Say(view.Accent, "New best!")
	}
	if lines != nil {
		return []view.Line{spaced(lines[0], praise), lines[0], head}
	}
	return []view.Line{spaced(head, stats, praise), spaced(head, praise), spaced(head, stats), head, stats}
}

// paceLine returns a duel's clock, a solo game's speed, or nil.
func (s statusLine) paceLine() view.Line {
	switch g := s.game; {
	case g.Room.Clock > 0 && !g.Room.Waiting:
		return s.Compose(view.Dim, "%s left", view.Text(view.Strong, formatClock(g.Room.TimeLeft)))
	case g.Series.Clock > 0 && g.Series.Stage == wire.Playing && !g.Watching:
		return clockLine(s.Translator, &g.Series)
	case g.Delay > 0 && !g.Shared:
		return s.Compose(view.Dim, "%s cells/s", view.Text(view.Strong, fmt.Sprintf("%.1f", 1/g.Delay.Seconds())))
	}
	return nil
}

// linkLines returns the ways to show how the link is doing, the longest first.
func linkLines(t view.Translator, l model.LinkHealth) []view.Line {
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
