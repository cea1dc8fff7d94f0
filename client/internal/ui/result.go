package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"netsnake/client/internal/play"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/game/level"
	"netsnake/wire"
)

// escapeDelay is how long Esc is ignored after a crash: it was probably meant as a pause.
const escapeDelay = 400 * time.Millisecond

// A resultPage is a match's page once it is over, even if it never began.
type resultPage struct{ *match }

func (p resultPage) press(k key.Key) {
	switch g := p.game; {
	case p.repeats.isRepeat(k, p.now, false):
	case k == key.Enter && p.foundRoomFull():
		watch := p.request
		watch.Watch, watch.Bot = true, false
		p.start(watch)
	case k == key.Enter && p.records.nextLevel() != nil:
		p.start(p.request.OnLevel(p.records.nextLevel()))
	case k == key.Enter || k == key.Again:
		p.playAgain()
	case k == key.Scores && p.hasLeaderboard():
		p.stopAwaitingRank()
		p.showLeaderboard(p.request.Addr, p, p.table())
	case k != key.Escape:
	case !g.Started:
		p.goBack()
	case p.now.Sub(p.endedAt) >= escapeDelay:
		p.stopAwaitingRank()
		if _, fromJoin := p.back.(*joinPage); fromJoin { // unlike the rooms and the levels, it is no place to choose the next game
			p.back = p.menu
		}
		p.goBack()
	}
}

func (p resultPage) stopAwaitingRank() {
	if p.game.AwaitsRank {
		p.host.Leave()
	}
}

func (p resultPage) start(r play.Request) { p.startGame(gameSetup{request: r, back: p.back}) }

func (p resultPage) playAgain() {
	next := p.request
	if p.game.Started {
		next.ID = 0 // that room may have closed, and its mode and name find the next
	}
	if p.game.Shared && next.Room != "" {
		// Whoever is first back opens the room again, so all ask for the mode that it had.
		next.Mode = p.game.Joined.Mode
	}
	p.start(next)
}

// foundRoomFull reports whether the player was turned away from a room that can still be watched.
func (p resultPage) foundRoomFull() bool {
	r := p.request
	return !p.game.Started && p.game.Outcome.Reason == wire.Full && p.game.Welcomed && !r.Watch && (r.Room != "" || r.ID != 0 || r.Mode.Shared())
}

func (p resultPage) hasLeaderboard() bool {
	return !p.request.Local() && p.game.Started && p.game.Welcomed && !p.game.NoScores
}

// table returns the game's table of the leaderboard. A level that a player chose has none.
func (p resultPage) table() wire.Table {
	g := p.game
	if p.request.Level != "" {
		return wire.Table{}
	}
	if g.Joined.Mode == wire.World {
		return wire.Table{Mode: wire.World, Speed: g.Joined.Speed, Level: wire.DashLevel}
	}
	return wire.Table{Mode: g.Joined.Mode, Speed: g.Joined.Speed, Rows: g.Board.Rows, Cols: g.Board.Cols, Level: g.Joined.Level}
}

func (p resultPage) status() status {
	s := p.match.status()
	s.err = p.game.Outcome.Err
	return s
}

func (p resultPage) draw(c view.Canvas) *footer {
	switch g := p.game; {
	case !g.Visible():
		c.Panel(p.noGamePanel())
		return &footer{y: c.Height - 1}
	case !g.Outcome.Left && g.Watching && g.Series.BetweenRounds() && g.Series.Leader() != "": // people may still want to read the standings
		drawFinalStandings(c, &g.Series, false)
		heading, why := describeLife(c.Translator, g.Life())
		c.Center(c.Height-2, view.FirstThatFits(c.Width, spaced(heading, view.Text(view.Plain, why)), heading))
		return bottomFooter(c, "Enter", p.againLabel(), "Esc", "menu", p.label(key.Quit), "quit")
	}
	return p.drawRoom(c, new(p.panel()), func(_ view.Canvas, below footing) *footer {
		if !below.layout.Fits {
			return nil
		}
		return &footer{y: below.y}
	})
}

func (p resultPage) noGamePanel() view.Panel {
	o, retry := p.game.Outcome, []text.Message{"Enter", "try again", "Esc", "back", p.label(key.Quit), "quit"}
	switch {
	case p.foundRoomFull():
		body := capitalize(p.T("%.200s. You can still watch.", goodbye(o)))
		return messagePanel(p.Translator, view.Accent, "Full", body, "Enter", "watch", p.label(key.Again), "try again", "Esc", "back")
	case o.Err != nil:
		return messagePanel(p.Translator, view.Alert, "No game", capitalize(p.Explain(o.Err)), retry...)
	}
	return messagePanel(p.Translator, view.Accent, "No game", p.T("You left before it began."), retry...)
}

func (p resultPage) panel() view.Panel {
	g := p.game
	title, why := describeEnd(p.Translator, g, g.Life())
	if p.records.wonLevel() != nil && p.records.nextLevel() == nil {
		why = p.T("You reached the goal of the last level!")
	}
	var lines []view.Line
	if g.IgnoresTurns {
		lines = []view.Line{p.Say(view.Accent, ignoredTurnsHint), nil}
	}
	if !g.Watching {
		stats := view.Stats(p.T("Score"), strconv.Itoa(g.Score), p.T("Length"), strconv.Itoa(g.Own.Length), p.T("Time"), formatClock(g.Elapsed))
		lines = append(slices.Concat(lines, p.levelResult()), stats)
		if story := storyLine(p.Translator, g, g.Outcome.Story); story != nil {
			lines = append(lines, story)
		}
		lines = slices.Concat(lines, []view.Line{p.personalBest()}, p.rankResult(), p.nameResult(), []view.Line{nil})
	}
	keys := []text.Message{"Enter", p.againLabel(), "Esc", "menu", p.label(key.Quit), "quit"}
	if _, fromList := p.back.(*levelsPage); fromList {
		keys[3] = "levels"
	}
	if p.records.nextLevel() != nil {
		keys = slices.Replace(keys, 1, 2, "next level", p.label(key.Again), "play again")
	}
	if p.hasLeaderboard() {
		keys = append(keys, p.label(key.Scores), "top scores")
	}
	return endPanel(title, why, append(lines, p.Keys(keys...))...)
}

// againLabel says what Enter does once the game is over.
func (p resultPage) againLabel() text.Message {
	switch {
	case p.game.Watching:
		return "join again"
	case p.game.Outcome.Duel.Cause != "":
		return "rematch"
	}
	return "play again"
}

// levelResult returns what the result panel says about the stars or the streak.
func (p resultPage) levelResult() []view.Line {
	g, daily, won := p.game, p.prefs.state.Daily, p.records.wonLevel()
	switch {
	case p.records.isTodaysChallenge() && !p.request.Bot:
		return []view.Line{view.Stats(p.T("Today's best"), strconv.Itoa(daily.ScoreOn(g.Joined.Level)), p.T("Streak"), strconv.Itoa(daily.StreakOn(g.Joined.Level)))}
	case won == nil:
		return nil
	}
	stars := won.Stars(g.Score)
	if stars < level.MaxStars {
		return []view.Line{view.Stars(stars), p.Say(view.Dim, "A score of %d earns another star.", won.ScoreFor(stars+1))}
	}
	return []view.Line{view.Stars(stars)}
}

// personalBest compares the score with the player's best.
func (p resultPage) personalBest() view.Line {
	switch {
	case p.request.Bot:
		return p.Say(view.Dim, "The autopilot sets no records.")
	case p.game.Score <= p.records.previousBest:
		return view.Stats(p.T("Personal best"), strconv.Itoa(p.records.previousBest))
	case p.records.previousBest == 0:
		return p.Say(view.Accent, "New personal best!")
	}
	return p.Say(view.Accent, "New personal best, up from %d!", p.records.previousBest)
}

// rankResult returns the result's lines on the game's rank, or on why it has none.
func (p resultPage) rankResult() []view.Line {
	switch o := p.game.Outcome; {
	case o.Rank > 0:
		return []view.Line{p.Say(view.Accent, "Number %d on this server, as %s.", o.Rank, cmp.Or(p.request.Name, wire.Anonymous))}
	case o.Unranked != "":
		return []view.Line{p.Say(view.Dim, describeUnranked(o.Unranked))}
	case o.TooSlow && !p.request.Local() && p.request.Level == "":
		return []view.Line{p.Say(view.Dim, "The game fell too far behind the clock to be ranked.")}
	}
	return nil
}

// nameResult returns the result's lines on what the game has done for the player's name.
func (p resultPage) nameResult() []view.Line {
	switch o, status := p.game.Outcome, p.game.Joined.NameStatus; {
	case o.Rating != wire.RatingChange{}:
		return []view.Line{view.Stats(p.T("Duel rating"), fmt.Sprintf("%d (%+d)", o.Rating.Points, o.Rating.Change))}
	case status == wire.NameTaken:
		return []view.Line{p.Say(view.Dim, "Not ranked: somebody else owns that name here."), p.Say(view.Dim, p.linkHint())}
	case status == wire.NameFree && o.Rank > 0:
		return []view.Line{p.Say(view.Dim, "The name is now yours on this server.")}
	}
	return nil
}
