package play

import (
	"slices"
	"time"

	"netsnake/client/internal/shape"
	"netsnake/game"
	"netsnake/wire"
)

// remainsLast is for how many frames a fallen snake is remembered.
const remainsLast = 4

// A Room is what a shared game has besides the player's own snake.
type Room struct {
	wire.Roster // in the order of the snakes, and with clean names

	Left    time.Duration // on the roster's clock
	Snakes  [game.ArenaSnakes]Snake
	Remains map[game.Point]Remnant
}

// A Snake is what the frames show of one. Off the board it has no length, and its head
// is where it was last seen.
type Snake struct {
	Head    game.Point
	Heading game.Direction
	Length  int
}

// A Remnant is a cell of a snake that has just vanished.
type Remnant struct {
	Snake  int // whose it was
	frames int // since then
}

// Shared reports whether the game is played in a room: a duel, an arena, or
// a later server's mode in which a roster comes before the first frame.
func (g *Game) Shared() bool { return g.Kind.Mode.Shared() || g.rostered }

// Watching reports whether the player is a spectator.
func (g *Game) Watching() bool { return g.request.Watch }

// Queuing reports whether a shared game has yet to find the player a rival, or a place.
func (g *Game) Queuing() bool {
	return g.Running() && g.Shared() && (g.Room.Waiting || !g.Watching() && g.Board.Length == 0)
}

func (g *Game) roster(r wire.Roster) {
	if g.Stage == Waiting && !slices.Contains(wire.Modes(), g.Kind.Mode) {
		g.rostered = true
	}
	if r.Waiting {
		g.Count = 0
	}
	var players []wire.Player
	for k := range game.ArenaSnakes {
		if i := slices.IndexFunc(r.Players, func(p wire.Player) bool { return p.Snake == k }); i >= 0 {
			players = append(players, wire.Player{Snake: k, Name: Clean(r.Players[i].Name), Bot: r.Players[i].Bot})
		}
	}
	r.Players = players
	// The frame that follows is of the same moment, and will take its delay off again.
	g.Room.Roster, g.Room.Left = r, time.Duration(r.Clock)*time.Millisecond+g.Delay
}

func (r *Room) follow(before, after shape.Board, waited time.Duration) {
	r.Left = max(r.Left-waited, 0)
	was := r.Snakes
	for k := range r.Snakes {
		r.Snakes[k].Length = 0
	}
	for i, tile := range after.Tiles {
		if s := &r.Snakes[after.Snakes[i]]; tile.Snake() {
			s.Length++
			if tile == shape.Head || tile == shape.RivalHead {
				s.Head = after.Point(i)
			}
		}
	}
	for k := range r.Snakes {
		r.Snakes[k].Heading = heading(after, k, was[k], r.Snakes[k].Head)
	}

	remains := map[game.Point]Remnant{}
	for p, remnant := range r.Remains {
		if remnant.frames++; remnant.frames < remainsLast {
			remains[p] = remnant
		}
	}
	for i, tile := range before.Tiles {
		if k := int(before.Snakes[i]); tile.Snake() && r.Snakes[k].Length == 0 {
			remains[before.Point(i)] = Remnant{Snake: k}
		}
	}
	r.Remains = remains
}

// heading goes by snake k's last move, or else by where its body lies.
func heading(b shape.Board, k int, was Snake, head game.Point) game.Direction {
	if was.Length > 0 && was.Head == head {
		return was.Heading
	}
	found := was.Heading
	for d := game.Up; d <= game.Right; d++ {
		switch neck := head.Step((d + 2) % 4); {
		case was.Length > 0 && was.Head == neck:
			return d
		case b.At(neck).Snake() && b.Owner(neck) == k:
			found = d
		}
	}
	return found
}
