package ui

import (
	"cmp"
	"fmt"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/saved"
	"netsnake/game/level"
	"netsnake/wire"
)

// usualMinDelay is the original's least time between two moves, and netsnaked's unless its host sets another.
const usualMinDelay = 80 * time.Millisecond

// scoreKind returns the kind under which a game's score is saved.
func scoreKind(g *model.Game) saved.Kind {
	kind := saved.Kind{Mode: oneOf(wire.Modes(), g.Joined.Mode, "other"), Speed: paceName(g)}
	if kind.Mode != wire.World { // whose size changes with its population
		kind.Rows, kind.Cols = g.Board.Rows, g.Board.Cols
	}
	if kind.Mode != wire.Daily { // or each day would add one
		kind.Level, kind.Walls, kind.Goal = g.Joined.Level, g.Board.WallDigest(), g.Goal
	}
	return kind
}

// levelKind is scoreKind for a solo game on l, with no speed.
func levelKind(l *level.Level) saved.Kind {
	rows, cols := l.Terrain.Size()
	return saved.Kind{Mode: wire.Solo, Rows: rows, Cols: cols, Level: model.Clean(l.Name), Walls: l.Terrain.Digest(), Goal: l.Goal}
}

// paceName returns the name of the game's speed. On a server with a pace of its own it
// returns the first delay, and also the least if that is not the original's.
func paceName(g *model.Game) string {
	speed := oneOf(wire.Speeds(), g.Joined.Speed, wire.Normal)
	first, usualLeast := g.FirstDelay, min(speed.Scale(usualMinDelay), g.FirstDelay)
	least := cmp.Or(g.MinDelay, usualLeast)
	shared := g.Shared || g.Joined.Mode.Shared() // and so at one steady pace
	switch {
	case shared && first == wire.SharedDelay, !shared && first == speed.Scale(wire.DefaultDelay) && least == usualLeast:
		return string(speed)
	case shared || least == min(usualMinDelay, first):
		return inMilliseconds(first)
	}
	return fmt.Sprintf("%d-%s", first.Milliseconds(), inMilliseconds(least))
}

func inMilliseconds(d time.Duration) string { return fmt.Sprintf("%dms", d.Milliseconds()) }
