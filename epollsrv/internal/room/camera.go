package room

import (
	"time"

	"netsnake/epollsrv/internal/world"
	"netsnake/game"
)

const (
	// Every live player sees this much of a world, so that a large terminal gives no edge.
	playerRows, playerCols = 48, 64

	// A live spectator sees more, which is all of a world of up to 150 players.
	spectatorRows, spectatorCols = 128, 192

	// crashLinger is how long a camera stays where its snake has crashed.
	crashLinger = 2 * time.Second

	// maxSlack is how far the window of a client without the live stream may be from the head: see scrollCorner.
	maxSlack = 3
)

// A Camera is what one seat sees of a world.
type Camera struct {
	Window world.Rect
	Focus  int // the ID of the snake that the window follows, or game.NoSnake

	rows, cols int            // of the window, unless the world is smaller
	heading    game.Direction // of the Focus
	follow     int            // the ID of the one to follow while watching; with game.NoSnake, the leader
	stillUntil time.Duration
}

// Follow says which snake a seat is to follow while it watches a world. id may be any number.
func (s *Seat) Follow(id int) {
	if s.Watching() {
		s.member.camera.follow, s.member.camera.stillUntil = id, 0
	}
}

// Camera returns what s sees of its world, whose size may have changed since the camera last moved.
func (s *Seat) Camera(w *world.World) Camera {
	c := s.member.camera
	c.Window = w.Window(c.Window.Middle(), c.rows, c.cols)
	return c
}

// TopRow returns the first row of its world that s saw when its camera last moved.
func (s *Seat) TopRow() int { return s.member.camera.Window.Corner.Row }

func (r *worldGame) newCamera(s *Seat) Camera {
	c := Camera{Focus: game.NoSnake, follow: game.NoSnake, rows: playerRows, cols: playerCols}
	switch {
	case !s.Live():
		c.rows, c.cols, _ = r.lobby.config.Dialect.Board()
	case s.member.spectator:
		c.rows, c.cols = spectatorRows, spectatorCols
	}
	c.Window = r.world.Window(r.world.Bodies.Middle(), c.rows, c.cols)
	return c
}

func (r *worldGame) moveCamera(s *Seat) {
	w, c := r.world, &s.member.camera
	if c.Focus != game.NoSnake && w.Alive(c.Focus) == nil {
		c.stillUntil = r.Now + crashLinger
		if fate := s.Snake().Fate; fate == game.HitRival || fate == game.HeadOn {
			c.follow = s.Snake().Killer
		}
	}
	c.Focus = r.focus(s)
	snake := w.Alive(c.Focus)
	if snake == nil {
		c.Focus = game.NoSnake
		return
	}
	window := w.Window(snake.Head, c.rows, c.cols)
	if !s.Live() {
		scrolled := window
		scrolled.Corner = scrollCorner(c.Window.Corner, window, snake.Heading, snake.Heading != c.heading)
		if scrolled.Holds(snake.Head) { // near a wall the head is far from the middle, so a small lag can lose it
			window = scrolled
		}
	}
	c.Window, c.heading = window, snake.Heading
}

func (r *worldGame) focus(s *Seat) (id int) {
	switch c := &s.member.camera; {
	case !s.Watching():
		return int(s.SnakeID)
	case r.Now < c.stillUntil:
		return game.NoSnake
	case r.world.Alive(c.follow) != nil:
		return c.follow
	case r.series != nil: // friends come to see each other
		return r.world.BestPerson()
	}
	return r.world.Leader()
}

// scrollCorner returns the next corner of a window that is sent as frames. Our clients learn the heading
// from how the head moves between frames, so the window stands still on a turn, and then scrolls along.
// Once it is too far from the centred one it jumps there, which no client takes for a move.
func scrollCorner(corner game.Point, centred world.Rect, heading game.Direction, turned bool) game.Point {
	slack, distance := min(maxSlack, min(centred.Rows, centred.Cols)/2-2), corner.Distance(centred.Corner)
	switch next := corner.Step(heading); {
	case turned && distance <= slack+1:
		return corner
	case next.Distance(centred.Corner) < distance && distance <= slack+1:
		return next
	case distance <= slack:
		return corner
	}
	return centred.Corner
}
