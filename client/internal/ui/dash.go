package ui

import (
	"slices"
	"strconv"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/wire"
)

// dashMeter shows whether the player's snake in a world can dash, and how far it has rested.
func dashMeter(t view.Translator, own model.Snake) view.Line {
	const width = 4
	label, rested := " "+t.T("Dash")+" ", (game.DashRest-own.Dash)*width/game.DashRest
	switch {
	case own.CanDash():
		return slices.Concat(view.Text(view.Selected, label), view.Meter(view.Accent, width, width))
	case own.Dash == 0: // it has no length to spare
		rested = 0
	}
	return slices.Concat(view.Text(view.Dim, label), view.Meter(view.Dim, rested, width))
}

// storyLine tells what a life in a world has come to. It is nil in the other modes.
func storyLine(t view.Translator, g *model.Game, story wire.Story) view.Line {
	if g.Joined.Mode != wire.World {
		return nil
	}
	pairs := []string{t.T("Meals"), strconv.Itoa(story.Meals), t.T("Rivals"), strconv.Itoa(story.Rivals)}
	if story.BestRank > 0 {
		pairs = append(pairs, t.T("Best rank"), strconv.Itoa(story.BestRank))
	}
	return view.Stats(pairs...)
}

// storyPanel is for the first moments after a crash in a world, where the player stays to watch.
func storyPanel(t view.Translator, g *model.Game) view.Panel {
	life := g.Last
	_, why := describeLife(t, life)
	stats := view.Stats(t.T("Score"), strconv.Itoa(life.Score), t.T("Length"), strconv.Itoa(life.Length), t.T("Time"), formatClock(life.Elapsed))
	return view.Panel{Title: t.Say(view.Alert, "That life"), Lines: []view.Line{view.Text(view.Plain, why), stats, storyLine(t, g, life.Story)}}
}
