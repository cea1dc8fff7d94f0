package ui

import (
	"fmt"
	"strconv"

	"netsnake/client/internal/play"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// bestName returns the name of the recording of the personal best in a kind of game.
func bestName(kind saved.Kind) string {
	words := []string{string(kind.Mode), kind.Speed, fmt.Sprintf("%dx%d", kind.Rows, kind.Cols)}
	switch {
	case kind.Walls != "":
		words = append(words, kind.Walls, strconv.Itoa(kind.Goal))
	case kind.Level != "":
		words = append(words, kind.Level)
	}
	return replay.Best(words...)
}

// dailyBestName is bestName for the latest daily challenge.
func dailyBestName(kind saved.Kind) string {
	if kind.Speed == string(wire.Normal) {
		return replay.DailyBest
	}
	return replay.DailyBest + "-" + kind.Speed
}

// keepLast saves a game that has just ended, unless it was left before anything moved.
func (p *gamePage) keepLast() {
	switch g := p.game; {
	case p.hasPlayed():
		p.keep(replay.Last)
	case g.Elapsed > 0 || g.Room.Ticks > 0 || !g.Outcome.Left:
		p.keep(replay.Watched)
	}
}

// hasPlayed reports whether a snake has moved under the player's own keys.
func (p *gamePage) hasPlayed() bool {
	life := p.game.OwnLife()
	moved := !life.Watched && (life.Elapsed > 0 || life.Cause != "")
	return !p.request.Bot && (moved || p.game.Room.Seats > 1)
}

// keepBest saves the game so far, if a life that has just ended may be a personal best. Of equal scores the store keeps the faster.
func (p *gamePage) keepBest(life model.Life) {
	if p.request.Bot || life.Score <= 0 {
		return
	}
	if life.Score >= p.previousBest {
		p.keep(bestName(scoreKind(p.game)))
	}
	if p.isTodaysChallenge() {
		p.keep(dailyBestName(scoreKind(p.game)))
	}
}

func (p *gamePage) keep(name string) {
	if recording, ok := p.controller.Recording(p.now); ok {
		p.prefs.replays.Keep(name, recording)
	}
}

// runGhost keeps the player's best run on this level in step with the game.
func (p *gamePage) runGhost(before *model.Game) {
	g := p.game
	if g.Visible() && !before.Visible() && g.Joined.Level != "" && !g.Shared && p.prefs.canBrowseReplays() {
		p.openGhost(ghostNames(scoreKind(g)))
	}
	if p.ghost == nil {
		return
	}
	for limit := p.ghost.Work() + workPerTick; !p.ghost.Done() && p.ghost.Work() < limit && p.ghost.Game().Elapsed+p.ghost.StepTime() <= g.Elapsed; {
		p.ghost.Step()
	}
}

// ghostNames returns the names that the best run in a kind of game may have, the likeliest first.
func ghostNames(kind saved.Kind) []string {
	if kind.Mode == wire.Daily {
		return []string{dailyBestName(kind)}
	}
	names := []string{bestName(kind)}
	for _, legacy := range kind.Legacy() {
		names = append(names, bestName(legacy))
	}
	return names
}

// openGhost takes the first of some recordings that is of this course. It says nothing
// if there is none, since most often there is just no such run yet.
func (p *gamePage) openGhost(names []string) {
	if len(names) == 0 {
		return
	}
	p.prefs.replays.Open(names[0], func(r *play.Replay, err error) {
		if err == nil && sameCourse(p.game, r.Play().Game()) {
			p.ghost = r.Play()
		} else {
			p.openGhost(names[1:])
		}
	})
}

// sameCourse is false for other walls, another pace, and another day's challenge.
func sameCourse(a, b *model.Game) bool {
	return scoreKind(a).Equal(scoreKind(b)) && (a.Joined.Mode != wire.Daily || a.Joined.Level == b.Joined.Level)
}

// withGhost returns a canvas that draws the ghost on the board, until its run has ended.
func (p *gamePage) withGhost(c view.Canvas) view.Canvas {
	if p.ghost == nil || p.ghost.Done() {
		return c
	}
	return c.WithGhost(&p.ghost.Game().Board)
}

// besideGhost puts the ghost's score before a line of keys, if there is a ghost and room for it.
func (p *gamePage) besideGhost(keys view.Line, width int) view.Line {
	if p.ghost == nil || keys == nil {
		return keys
	}
	return view.FirstThatFits(width, spaced(view.Stats(p.T("Ghost"), strconv.Itoa(p.ghost.Game().Score)), keys), keys)
}
