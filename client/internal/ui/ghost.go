package ui

import (
	"strconv"
	"time"

	"netsnake/client/internal/play"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// A ghost is the player's best run on a level, kept in step with the game.
type ghost struct{ run *play.Playback } // nil for none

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

// open takes the first of some recordings that is of g's course. It says nothing
// if there is none, since most often there is just no such run yet.
func (gh *ghost) open(host Host, g *model.Game, names []string) {
	if len(names) == 0 {
		return
	}
	host.OpenReplay(names[0], func(r *play.Replay, err error) {
		if err == nil && sameCourse(g, r.Play().Game()) {
			gh.run = r.Play()
		} else {
			gh.open(host, g, names[1:])
		}
	})
}

// sameCourse is false for other walls, another pace, and another day's challenge.
func sameCourse(a, b *model.Game) bool {
	return scoreKind(a).Equal(scoreKind(b)) && (a.Joined.Mode != wire.Daily || a.Joined.Level == b.Joined.Level)
}

func (gh *ghost) keepUp(elapsed time.Duration) {
	run := gh.run
	if run == nil {
		return
	}
	for limit := run.Work + workPerTick; !run.Done && run.Work < limit && run.Game().Elapsed+run.StepTime() <= elapsed; {
		run.Step()
	}
}

// board returns the one to draw the ghost from. It is nil if there is none, or its run has ended.
func (gh *ghost) board() *model.Board {
	if gh.run == nil || gh.run.Done {
		return nil
	}
	return &gh.run.Game().Board
}

// beside puts the ghost's score before a line of keys, if there is a ghost and room for it.
func (gh *ghost) beside(c view.Canvas, keys view.Line) view.Line {
	if gh.run == nil {
		return keys
	}
	return view.FirstThatFits(c.Width, spaced(view.Stats(c.T("Ghost"), strconv.Itoa(gh.run.Game().Score)), keys), keys)
}
