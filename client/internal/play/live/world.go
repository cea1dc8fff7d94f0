package live

import (
	"slices"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// crashNews is for how long a crash is worth telling.
const crashNews = 5 * time.Second

// showWorld is showBoard for a world.
func (p *Protocol) showWorld(w *live.Window, own live.Prediction) {
	g := p.game
	if p.worldShown && w.Tick+own.Lead == p.progress.roomTick { // as it is for most keys and timers
		return
	}
	p.worldShown = true
	next := model.Prediction{Body: own.Body, Moves: g.Trail.Moves, RoomTicks: p.progress.roomTicks(w.Tick + own.Lead)}
	next.Board, next.Delay, next.Score = model.NewBoard(w.WindowRows, w.WindowCols), w.Delay, g.Score
	next.Board.Corner = w.Corner
	for at := range w.Food {
		if next.Board.Holds(at) && !slices.Contains(own.Eaten, at) {
			next.Board.Tiles[next.Board.Index(at)] = model.Food
		}
	}
	next.World = p.describeWorld(w, own)
	next.World.Rivals = slices.Grow(next.World.Rivals, len(w.Snakes))
	for _, s := range own.Rivals {
		next.Board.LayRival(w.Find(s.ID).Body, s.Body, s.ID)
		next.World.Rivals = append(next.World.Rivals, resident(s))
	}

	next.Own = p.progress.confirmed // a crash is next to the last head that the server had
	next.Own.Length, next.Own.Dash = 0, 0
	if len(own.Body) > 0 { // last, so that it lies over a rival that has since moved away
		next.Board.Lay(own.Body, own.ID, model.Body, model.Head)
		next.Own, next.Score = next.World.Focus.Snake, next.World.Focus.Score()
		next.Ate = p.progress.isNewMeal(w.Tick, w.Tick+own.Lead, len(own.Body)) && g.Own.Length > 0
		if g.Own.Length > 0 {
			moves := movesBetween(g.Own.Head, own.Body)
			next.Moves += moves
			if next.Own.Dashing() {
				next.ExtraMoves = moves / 2
			}
		}
	}
	g.ApplyPrediction(next)
}

// noteOwnSnake is called after each update, since the one with a crash no longer has the snake.
func (p *Protocol) noteOwnSnake() {
	if w, own := p.client.World(); len(own.Body) > 0 && w.Find(own.ID) != nil {
		p.progress.confirmed = resident(*w.Find(own.ID)).Snake
	}
}

// movesBetween returns how far a body has moved on since its head was at a cell. If the cell
// is no longer part of it, a correction has taken moves back, and none are counted.
func movesBetween(oldHead game.Point, body []game.Point) int {
	if i := slices.Index(body, oldHead); i >= 0 {
		return len(body) - 1 - i
	}
	return 0
}

// describeWorld returns all of a model.World but its Rivals.
func (p *Protocol) describeWorld(w *live.Window, own live.Prediction) *model.World {
	o, before, seated := &w.Overview, p.game.Room.World, p.client.Seat() >= 0
	world := &model.World{Rows: w.Rows, Cols: w.Cols, Population: o.Snakes, Rank: w.Rank, Spectating: !seated}
	world.Minimap, world.Streak = o.Minimap, w.Rivals
	switch followed := w.Find(w.Focus); {
	case len(own.Body) > 0:
		world.Focus = resident(own.Snake)
		world.Focus.Own, world.Focus.Stands = true, own.Standing > 0
	case followed != nil:
		world.Focus = resident(*followed)
	case before != nil && w.Holds(before.Focus.Head):
		world.Focus, world.Spectating = before.Focus, !seated && !before.Focus.Own
		world.Focus.Length = 0
	default:
		world.Focus.ID, world.Focus.Head = live.NoSnake, game.Point{Row: w.Corner.Row + w.WindowRows/2, Col: w.Corner.Col + w.WindowCols/2}
	}
	world.Focus.Bounty = w.Bounty

	named := func(id int, label live.Label) model.Resident {
		return model.Resident{ID: id, Name: model.Clean(label.Name), Bot: label.Bot, Team: label.Team, Own: world.Focus.Own && id == world.Focus.ID}
	}
	world.Leaders = slices.Grow(world.Leaders, len(o.Leaders))
	for _, l := range o.Leaders {
		leader := named(l.ID, l.Label)
		leader.Head, leader.Length, leader.Bounty = l.Head, l.Length, l.Bounty
		world.Leaders = append(world.Leaders, leader)
	}
	for _, c := range w.Crashes {
		if age := w.Tick - c.Tick; age >= 0 && age <= int(crashNews/w.Delay) {
			world.Crashes = append(world.Crashes, model.Crash{Victim: named(c.Snake, c.Victim), Killer: named(c.Killer, c.KilledBy), Cause: causeOf(c.Crash)})
		}
	}
	return world
}

func resident(s live.Snake) model.Resident {
	place := model.Snake{Head: s.Head(), Heading: s.Heading, Length: len(s.Body), Dash: s.Dash}
	return model.Resident{ID: s.ID, Name: model.Clean(s.Name), Bot: s.Bot, Team: s.Team, Snake: place}
}

func causeOf(c live.Crash) wire.Cause {
	switch {
	case c.Killer == live.NoSnake:
		return wire.HitWall
	case c.Killer == c.Snake:
		return wire.HitSelf
	case c.HeadOn:
		return wire.HeadOn
	}
	return wire.HitRival
}
