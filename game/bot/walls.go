package bot

import (
	"slices"

	"netsnake/game"
)

// RoundWalls is the autopilot of a solo game on a level, where there may be no tour. It takes the
// shortest way to food if the snake could follow its tail from there, and otherwise follows its
// tail now. The Tick varies its way, so that it does not circle for ever.
func RoundWalls(b Board, v View) game.Direction {
	m := newMaze(b, &v)
	for _, targets := range [...][]game.Point{v.Bonus, v.Food} {
		if path := m.pathTo(targets, v.Body); path != nil && m.isSafe(m.follow(path)) {
			return m.direction(path[0])
		}
	}
	best, most := v.Own.Heading, -1
	for i := range int(game.Directions) {
		d := game.Direction((i + v.Tick) % int(game.Directions))
		to := v.wrap(v.Own.Head.Step(d))
		if b.Blocked(to) && to != v.Body[0] { // the tail is leaving
			continue
		}
		body, value := m.follow([]game.Point{to}), m.room(to)
		if way := m.pathTo(body, body); way != nil {
			value = len(m.opens) + min(len(way), v.Tick%len(v.Body)+1)
		}
		if value > most {
			best, most = d, value
		}
	}
	return best
}

// direction returns the way to a cell that is next to the head.
func (m maze) direction(to game.Point) (d game.Direction) {
	for m.wrap(m.Own.Head.Step(d)) != to {
		d++
	}
	return d
}

// follow returns the body as it would lie at the end of a path.
func (m maze) follow(path []game.Point) []game.Point {
	length := len(m.Body)
	for _, p := range path {
		if slices.Contains(m.Food, p) {
			length++
		}
	}
	trail := slices.Concat(m.Body, path)
	return trail[len(trail)-length:]
}

// isSafe reports whether a body can follow its tail, and so go round for ever, or has room to wait until it can.
func (m maze) isSafe(body []game.Point) bool {
	return m.pathTo(body, body) != nil || m.with(body).room(body[len(body)-1]) > 3*len(body)+1
}

// with returns the maze with body in the snake's place. Each of its cells opens a
// move after the tail has left it, which allows for one meal on the way.
func (m maze) with(body []game.Point) maze {
	m.opens = slices.Clone(m.opens)
	for _, p := range m.Body {
		m.opens[m.index(p)] = 0
	}
	for i, p := range body {
		m.opens[m.index(p)] = int32(i) + 2
	}
	return m
}

// pathTo returns the shortest path from a body's head to one of some goals, or nil.
func (m maze) pathTo(goals, body []game.Point) (path []game.Point) {
	for end := range m.with(body).explore(body[len(body)-1]) {
		if end.moves > 0 && slices.Contains(goals, end.at) {
			for ; end.from != nil; end = end.from {
				path = append(path, end.at)
			}
			break
		}
	}
	slices.Reverse(path)
	return path
}
