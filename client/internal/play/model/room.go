package model

import (
	"slices"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// remnantTicks is for how many ticks a dead snake is remembered.
const remnantTicks = 4

// A Room is what a shared game has besides the player's own snake.
type Room struct {
	wire.Roster // in the order of the snakes, and with names that are safe to print

	TimeLeft time.Duration           // on the roster's clock
	Snakes   [game.ArenaSnakes]Snake // by number; one that has gone keeps its last head
	Remains  map[game.Point]Remnant
	Ticks    int // how many the rivals have been seen to make

	// These are for a player who stays between games.
	Seats     int   // how many snakes it has been given
	endedLife *Life // that of the latest of them, once it has ended

	World *World // nil in the other modes; in a world, Snakes and Remains are empty
}

// Rival returns the one that has a number, or in a world an ID.
func (r *Room) Rival(k int) Snake {
	if r.World == nil {
		return r.Snakes[k]
	}
	return r.World.rival(k).Snake
}

// A Remnant is a cell of a snake that has just vanished.
type Remnant struct {
	Snake int // whose it was
	age   int // in ticks
}

// setRoster replaces the roster. It drops players whose snake does not exist.
func (g *Game) setRoster(r wire.Roster) {
	if r.Waiting {
		g.Countdown = 0
	}
	var players []wire.Player
	for k := range game.ArenaSnakes {
		if i := slices.IndexFunc(r.Players, func(p wire.Player) bool { return p.Snake == k }); i >= 0 {
			players = append(players, wire.Player{Snake: k, Name: Clean(r.Players[i].Name), Bot: r.Players[i].Bot, Team: r.Players[i].Team})
		}
	}
	r.Players = players
	// The next update is for the same tick as the roster, yet it will take one
	// delay off the clock. Add that delay now.
	g.Room.Roster, g.Room.TimeLeft = r, time.Duration(r.Clock)*time.Millisecond+g.Delay
}

func (g *Game) moveRivals(snakes [game.ArenaSnakes]Snake, ticks int) {
	r, before := &g.Room, g.Board
	if g.Started && ticks > 0 {
		g.events = append(g.events, Event{Kind: RivalsMoved, From: before})
	}
	r.Snakes, r.Ticks = snakes, r.Ticks+ticks
	// While a room waits nobody has died, and there may be no tick to clear them away.
	// In a world the dead turn into food.
	if r.Waiting || r.World != nil {
		r.Remains = nil
		return
	}

	remains := map[game.Point]Remnant{}
	for p, remnant := range r.Remains {
		remnant.age += ticks
		if remnant.age < remnantTicks {
			remains[p] = remnant
		}
	}
	for i, tile := range before.Tiles {
		known := tile.Snake() && !before.Guessed[i] || tile == Trace
		if k := int(before.Owners[i]); known && snakes[k].Length == 0 {
			remains[before.Point(i)] = Remnant{Snake: k}
		}
	}
	r.Remains = remains
}

// Follow takes on the mode and the level of j, if the room's host has changed them. A new board must follow.
func (g *Game) Follow(j wire.Joined) {
	mode, level := Clean(j.Mode), Clean(j.Level)
	if mode == g.Joined.Mode && level == g.Joined.Level {
		return
	}
	g.Joined.Mode, g.Joined.Level = mode, level
	g.Board, g.Outcome = Board{}, Outcome{}
	g.Room.World, g.Room.Remains = nil, nil
	clear(g.Room.Snakes[:])
}
