package player

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"netsnake/game"
	"netsnake/scripts/internal/replay"
)

// served returns the game of a snake that starts at row 5, column 0, heading right, and makes
// the moves that are given as keys. With a fate, the last of them is fatal.
func served(moves string, fate game.Fate) replay.Game {
	g := replay.Game{Tokens: []string{"token"}, Snake: game.Snake{Head: game.Point{Row: 5}, Heading: game.Right, Fate: fate}}
	for i, key := range moves {
		d := map[rune]game.Direction{'w': game.Up, 'a': game.Left, 's': game.Down, 'd': game.Right}[key]
		g.Moves = append(g.Moves, replay.Move{From: g.Snake.Head, Heading: d, Turned: d != g.Snake.Heading})
		g.Snake.Heading = d
		if fate == game.Playing || i < len(moves)-1 {
			g.Snake.Head = g.Snake.Head.Step(d)
		}
	}
	return g
}

func TestJudge(t *testing.T) {
	at := func(col int) game.Point { return game.Point{Row: 5, Col: col} }
	up := func(seen, drawn int) Key { return Key{Seen: at(seen), Direction: game.Up, Drawn: true, On: at(drawn)} }
	tooLate := Key{Seen: at(2), Direction: game.Up, BeforeWall: true}
	for name, test := range map[string]struct {
		seen   Game
		served replay.Game
		want   Tally
	}{
		"on the cell":         {Game{Keys: []Key{up(2, 2)}}, served("ddw", game.Playing), Tally{Turns: 1, Landed: 1, Streak: 1}},
		"late on both":        {Game{Keys: []Key{up(2, 3)}}, served("dddw", game.Playing), Tally{Turns: 1, AsDrawn: 1}},
		"late on the server":  {Game{Keys: []Key{up(2, 2)}}, served("dddw", game.Playing), Tally{Turns: 1, Redrawn: 1}},
		"never made":          {Game{Keys: []Key{up(2, 2)}}, served("dddd", game.Playing), Tally{Turns: 1, Redrawn: 1}},
		"never reached":       {Game{Keys: []Key{up(4, 4)}}, served("ddd", game.HitRival), Tally{Unjudged: 1}},
		"a crash in sight":    {Game{Head: Head{at(2), game.Right}}, served("ddd", game.HitWall), Tally{Crashes: 1}},
		"a crash not yet due": {Game{Head: Head{at(1), game.Right}}, served("ddd", game.HitWall), Tally{Crashes: 1, Unforeseen: 1}},
		"a crash despite a key": {
			Game{Head: Head{at(2), game.Right}, Keys: []Key{tooLate}}, served("ddd", game.HitWall),
			Tally{Turns: 1, WallTurns: 1, Crashes: 1, Unforeseen: 1},
		},
	} {
		var got Tally
		got.Judge(test.seen, test.served)
		got.KeyToScreen = nil
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
