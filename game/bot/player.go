package bot

import (
	"math/rand/v2"

	"netsnake/game"
)

// A Skill is how well a [Player] plays. It has the values of a wire.Skill, and any other counts as Normal.
type Skill string

// The skills.
const (
	Easy   Skill = "easy"   // dawdles, gives way to shorter snakes, sees only the smallest traps, and never hunts or dashes
	Normal Skill = "normal" // outside a world it is just [Casual]
	Hard   Skill = "hard"   // keeps room for itself, takes it from its rivals, and never forgets the food or a head
)

// easySight is the size of a pocket that an Easy bot takes for open space.
const easySight = 4

// A Player is a bot for any shared game: the server's, or the autopilot.
type Player struct {
	Skill  Skill
	Temper Temper    // counts only in a world
	Dice   *rand.PCG // decides when it slips; with nil it never does
}

// Move returns the way to go, and whether to start a dash with that move. It allocates nothing, and looks
// only at the cells near the head. A level is the exception, where it finds the way round all the walls.
func (p Player) Move(b Board, v View) (d game.Direction, dash bool) {
	if p.isCaughtOut(&v) {
		return v.Own.Heading, false
	}
	plan := p.plan(&v)
	if plan.hasGoal {
		v.Food = []game.Point{plan.goal}
	}
	attacks := !v.World || p.Temper == Hunter
	if plan.dash && v.Own.CanDash() && p.takesChance() {
		if d, safe := lookAhead(b, &v, game.DashTicks, attacks); safe {
			return d, true
		}
	}
	switch {
	case p.Skill == Hard || v.dashTicksLeft() > 0:
		d, _ = lookAhead(b, &v, v.dashTicksLeft(), attacks)
		return d, false
	case p.Skill == Easy:
		return p.steerEasily(b, v), false
	}
	return Casual{p.Dice}.Steer(b, v), false
}

// steerEasily is Casual with a view that works in its rivals' favour.
func (p Player) steerEasily(b Board, v View) game.Direction {
	if p.happens(40) {
		v.Food = nil
	}
	if rival, found := v.nearestRival(); found && rival.Length > v.Own.Length {
		v.Rivals = nil // it blunders into a head-on that it loses
	}
	v.Own.Length = 0 // and shies from any other
	return Casual{p.Dice}.steer(b, v, easySight)
}

// isCaughtOut reports whether a rival has only just got in the way, and the bot is too slow to turn, as a person can be.
// Without that no bot could be cut off in the open. It takes a dash, except against an Easy bot.
func (p Player) isCaughtOut(v *View) bool {
	next := v.wrap(ahead(v.Own, 1))
	for _, rival := range v.Rivals {
		dashedIn := rival.Dashing() && (next == rival.Head || next == ahead(rival, -1))
		switch {
		case dashedIn && p.Skill == Hard:
			return p.happens(20)
		case dashedIn:
			return p.happens(50)
		case p.Skill == Easy && next == rival.Head && rival.Frozen == 0:
			return p.happens(50)
		}
	}
	return false
}

// takesChance reports whether it sees that a dash would pay.
func (p Player) takesChance() bool { return p.Skill == Hard || p.Skill != Easy && p.happens(30) }

// happens is true so many times in 100.
func (p Player) happens(percent int) bool {
	return p.Dice != nil && rand.New(p.Dice).IntN(100) < percent
}

// dashTicksLeft returns on how many of the coming ticks the snake will move twice.
func (v *View) dashTicksLeft() int { return max(v.Own.Dash-game.DashRest-1, 0) }

// ahead returns where a snake's head will be if it goes straight on for so many cells.
func ahead(s game.Snake, cells int) game.Point {
	step := game.Point{}.Step(s.Heading)
	return game.Point{Row: s.Head.Row + cells*step.Row, Col: s.Head.Col + cells*step.Col}
}
