package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
)

// bonusMeterWidth is how many moves the bonus's meter can show.
const bonusMeterWidth = 30

// onLevel returns s, to be played on a level.
func (s gameSetup) onLevel(l *level.Level) gameSetup {
	s.level, s.request = l, s.request.OnLevel(l)
	return s
}

// A levelConn is the link to a local server that has been given a level.
type levelConn struct {
	gameHost
	level *level.Level
}

func (c levelConn) Connect(_ string, hello []byte) { c.ConnectLevel(c.level, hello) }

// campaignIndex returns the place in the campaign of the level that is being played, or -1.
func (p *gamePage) campaignIndex() int {
	if p.game.Goal == 0 || p.request.Level == "" || p.game.Joined.Level != p.request.Level {
		return -1
	}
	return slices.Index(level.Campaign(), p.level)
}

func (p *gamePage) reachedGoal() bool { return p.game.Goal > 0 && p.game.Outcome.Cause == wire.Won }

// nextLevel returns the one that follows a campaign level that has just been won, or nil.
func (p *gamePage) nextLevel() *level.Level {
	if i := p.campaignIndex(); i >= 0 && p.reachedGoal() && i+1 < len(level.Campaign()) {
		return level.Campaign()[i+1]
	}
	return nil
}

func (p *gamePage) playNextLevel() {
	p.nav.startGame(gameSetup{addr: p.addr, request: p.request, back: p.back}.onLevel(p.nextLevel()))
}

// isTodaysChallenge allows a day either way, for a game across midnight and a server whose clock is off.
func (p *gamePage) isTodaysChallenge() bool {
	date, err := time.Parse(time.DateOnly, p.game.Joined.Level)
	today := p.now.Truncate(24 * time.Hour)
	return p.game.Joined.Mode == wire.Daily && err == nil && today.Sub(date).Abs() <= 24*time.Hour
}

// recordProgress saves the stars or the streak of a game that has just ended.
func (p *gamePage) recordProgress(life model.Life) {
	name := p.game.Joined.Level
	switch {
	case p.request.Bot:
	case p.isTodaysChallenge() && life.Score > 0:
		p.prefs.update(func(s *saved.State) { s.RecordDaily(name, life.Score) })
	case p.campaignIndex() >= 0 && p.reachedGoal():
		stars := p.level.Stars(life.Score)
		p.prefs.update(func(s *saved.State) { s.RecordStars(name, stars) })
		if list, ok := p.back.(*levelsPage); ok {
			list.moveTo(cmp.Or(p.nextLevel(), p.level))
		}
	}
}

// goalLines are the scoreLines of a level that has a goal.
func (p *gamePage) goalLines() []view.Line {
	const meterWidth = 10
	g := p.game
	pairs := []string{p.T("Goal"), fmt.Sprintf("%d/%d", g.Eaten(), g.Goal), p.T("Score"), strconv.Itoa(g.Score)}
	full := slices.Concat(
		view.Text(view.Accent, p.Level(g.Joined.Level)+" "), view.Meter(view.Accent, g.Eaten()*meterWidth/g.Goal, meterWidth), view.Text(view.Plain, " "), view.Stats(pairs...))
	return []view.Line{full, view.Stats(pairs...), view.Stats(pairs[:2]...)}
}

// bonusLine shows how long the bonus has left, in so many columns.
func bonusLine(t view.Translator, ticks, width int) view.Line {
	stats := view.Stats(t.T("Bonus"), fmt.Sprintf("+%d", game.BonusScore), t.T("Moves left"), fmt.Sprintf("%2d ", ticks))
	return slices.Concat(stats, view.Meter(view.Accent, ticks, max(min(bonusMeterWidth, width-stats.Width()), 0)))
}

// levelResult returns what the result panel says about the stars or the streak.
func (p *gamePage) levelResult() []view.Line {
	g, daily := p.game, p.prefs.state.Daily
	switch {
	case p.isTodaysChallenge() && !p.request.Bot:
		return []view.Line{view.Stats(p.T("Today's best"), strconv.Itoa(daily.ScoreOn(g.Joined.Level)), p.T("Streak"), strconv.Itoa(daily.StreakOn(g.Joined.Level)))}
	case p.campaignIndex() < 0 || !p.reachedGoal():
		return nil
	}
	stars := p.level.Stars(g.Score)
	if stars < level.MaxStars {
		return []view.Line{view.Stars(stars), p.Say(view.Dim, "A score of %d earns another star.", p.level.ScoreFor(stars+1))}
	}
	return []view.Line{view.Stars(stars)}
}

// describeWin is describeLife for a goal that has been reached.
func (p *gamePage) describeWin() (title view.Line, why string) {
	why = p.T("You reached the goal.")
	if p.campaignIndex() == len(level.Campaign())-1 {
		why = p.T("You reached the goal of the last level!")
	}
	return p.Say(view.Accent, "Level complete"), why
}
