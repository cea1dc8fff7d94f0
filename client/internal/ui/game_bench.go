package ui

import (
	"slices"
	"strconv"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

const (
	// endShown is how long the board stays after a round, before the standings take its place.
	endShown = 1200 * time.Millisecond

	// steerDelay is how long left and right are ignored after a crash: they were meant to steer.
	steerDelay = time.Second

	// verdictShown is how long a result stays above a board that has moved on to another duel, or another snake.
	verdictShown = 6 * time.Second
)

// A bench is what a gamePage keeps for a player who stays in a room between games.
type bench struct {
	lifeEndedAt time.Time
	stageAt     time.Time // when the series reached its stage, or the player arrived
	tableWanted bool      // the player has asked for the standings during a round
}

// reactToStay is react for results that do not end the game, and for a series.
func (p *gamePage) reactToStay(before *model.Game) {
	g := p.game
	if g.Lives > before.Lives {
		p.bench.lifeEndedAt = p.now
		if !g.Last.Watched {
			p.question = question{}
			p.recordLife(g.Last)
		}
	}
	if reason := g.Last.Unranked; reason != "" && (reason != before.Last.Unranked || g.Lives > before.Lives) {
		p.nav.notify(describeUnranked(reason))
	}
	if !before.Series.Active() {
		p.bench.stageAt = p.now.Add(-endShown) // a newcomer has seen no round end
	} else if stage := g.Series.Stage; stage != before.Series.Stage {
		p.bench.stageAt = p.now
		if _, place := g.Series.Own(); stage == wire.Podium && g.Series.Leader() != "" && (g.Spectator || place == 1 && !g.Last.Won) {
			p.host.Play(audio.Win)
		}
	}
	p.bench.tableWanted = p.bench.tableWanted && g.Watching && g.Series.Stage == wire.Playing
}

// pressOnBench handles a key for a player who is watching between games.
func (p *gamePage) pressOnBench(k key.Key) {
	sinceEnd := p.now.Sub(p.bench.lifeEndedAt)
	switch own, _ := p.game.Series.Own(); {
	case k == key.Enter || k == key.Again:
		p.controller.Ready(false)
	case k == key.Start && own.Host:
		p.controller.Ready(true)
	case k == key.Escape && p.bench.tableWanted:
		p.bench.tableWanted = false
	case k == key.Escape && sinceEnd < escapeDelay:
	case (k == key.Escape || k == key.EndGame) && p.game.Series.Active():
		p.ask(key.EndGame) // leaving loses the host's role, and the round that is on
	case k == key.Escape || k == key.EndGame:
		p.leaveRoom()
	case sinceEnd >= steerDelay || k == key.Scores:
		p.pressToLook(k)
	}
}

func (p *gamePage) leaveRoom() {
	p.leave()
	p.goBack()
}

// pressToLook handles the keys that change what a watcher sees.
func (p *gamePage) pressToLook(k key.Key) {
	switch k {
	case key.Scores:
		p.bench.tableWanted = !p.bench.tableWanted && p.game.Series.Stage == wire.Playing
	case key.Left:
		p.controller.Follow(-1, p.now)
	case key.Right:
		p.controller.Follow(1, p.now)
	}
}

// lifeLines returns the ways to tell how the last game ended, the longest first, or nil if none has.
func (p *gamePage) lifeLines() (lines []view.Line) {
	life := p.game.Last
	if p.game.Lives == 0 {
		return nil
	}
	title, why := describeLife(p.Translator, life)
	head := title
	if life.Duel.Cause == "" && life.Cause != wire.Won {
		head = view.Text(view.Alert, why)
		if why == "" {
			head = p.Say(view.Accent, "Time is up.")
		}
	} else {
		lines = append(lines, title.Then(view.Plain, "   "+why))
	}
	if life.Watched {
		return append(lines, head)
	}
	stats := view.Stats(p.T("Length"), strconv.Itoa(life.Length))
	if !p.game.Series.Active() {
		stats = view.Stats(p.T("Score"), strconv.Itoa(life.Score))
	}
	var praise view.Line
	switch {
	case life.Rank > 0:
		praise = p.Say(view.Accent, "Number %d on this server!", life.Rank)
	case life.Score > p.previousBest && !p.request.Bot:
		praise = p.Say(view.Accent, "New best!")
	}
	if lines != nil {
		return []view.Line{spaced(lines[0], praise), lines[0], head}
	}
	return []view.Line{spaced(head, stats, praise), spaced(head, praise), spaced(head, stats), head, stats}
}

func (p *gamePage) justEnded() bool { return p.now.Sub(p.bench.lifeEndedAt) < verdictShown }

// watchingLines returns what the status line says in place of a score, the longest first.
func (p *gamePage) watchingLines() (lines []view.Line) {
	if g := p.game; g.Last.Duel.Cause == "" && g.Benched() || p.justEnded() {
		lines = p.lifeLines()
	}
	return append(lines, p.Say(view.Dim, "Watching"))
}

// benchKeys returns the line of keys for a player who is watching between games.
func (p *gamePage) benchKeys(width int) view.Line {
	g := p.game
	own, _ := g.Series.Own()
	enter := func(does text.Message) view.Line { return mainKey(p.Translator, "Enter", does) }
	var main, queue, start, follow, table view.Line
	switch between := g.Series.BetweenRounds(); {
	case own.Ready && (between || own.Queue > 0):
		main = p.Say(view.Accent, "You are ready")
	case g.Series.Stage == wire.Podium:
		main = enter("new series")
	case between || g.Joined.Mode == wire.Duel:
		main = enter("ready")
	default:
		main = enter("play again")
	}
	if own.Queue > 0 {
		queue = p.queueLine(own)
	}
	switch {
	case g.Series.BetweenRounds() && own.Host:
		start = p.Keys(p.label(key.Start), "start now")
	case g.Series.BetweenRounds():
	case g.Series.Active():
		table = p.Keys(p.label(key.Scores), "standings")
	}
	if g.Joined.Mode == wire.World && !p.showsTable() {
		follow = p.Keys("left, right", "follow")
	}
	round, leave := p.roundLine(), p.Keys("Esc", "leave")
	return view.FirstThatFits(width, spaced(round, main, queue, start, follow, table, leave), spaced(round, main, queue, start, follow, table),
		spaced(round, main, queue, start, table), spaced(main, queue, start), main)
}

// mainKey stands out from the other keys on its line.
func mainKey(t view.Translator, name, does text.Message) view.Line {
	return view.Text(view.Selected, " "+t.T(name)+" ").Then(view.Strong, " "+t.T(does))
}

// queueLine says when the player's turn comes, unless the next round has a seat for everybody.
func (p *gamePage) queueLine(own wire.Standing) view.Line {
	s, place := &p.game.Series, own.Queue
	if s.BetweenRounds() {
		place -= seatsOf(p.game.Joined.Mode)
	}
	switch present, _ := s.Attendance(); {
	case present <= seatsOf(p.game.Joined.Mode):
		return nil
	case place <= 0:
		return p.Say(view.Strong, "You play next")
	}
	return p.Compose(view.Dim, "%s in the queue", p.Say(view.Strong, "%v (place)", text.Ordinal(place)))
}

// spaced joins the lines that are not nil, with a gap between them.
func spaced(lines ...view.Line) (all view.Line) {
	for _, l := range lines {
		if all != nil && l != nil {
			all = all.Then(view.Plain, "   ")
		}
		all = slices.Concat(all, l)
	}
	return all
}
