package room

import (
	"time"

	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

const (
	// Every live player sees this much of a world, so that a large terminal gives no edge.
	playerRows, playerCols = 48, 64

	// A live spectator sees more, which is all of a world of up to 150 players.
	spectatorRows, spectatorCols = 128, 192

	// crashLinger is how long a camera stays where its snake has crashed.
	crashLinger = 2 * time.Second

	// maxSlack is how far the window of a client without the live stream may be from the head: see trail.
	maxSlack = 3
)

// A Camera is what one seat sees of a world.
type Camera struct {
	Window     world.Rect
	Focus      int            // the ID of the snake that the window follows, or live.NoSnake
	Heading    game.Direction // of that snake
	Follow     int            // the ID of the one to follow while watching; with live.NoSnake, the leader
	StillUntil time.Duration
}

// Follow says which snake a seat is to follow while it watches a world. id may be any number.
func (s *Seat) Follow(id int) {
	if s.room.Mode == wire.World {
		s.Member.Camera.Follow, s.Member.Camera.StillUntil = id, 0
	}
}

func (r *Room) openCamera(s *Seat) {
	rows, cols := r.windowSize(s)
	s.Member.Camera = Camera{Window: r.World().Window(r.World().Bodies.Middle(), rows, cols), Focus: live.NoSnake, Follow: live.NoSnake}
}

func (r *Room) windowSize(s *Seat) (rows, cols int) {
	switch {
	case s.Stamps == nil:
		return r.lobby.config.Rows, r.lobby.config.Cols
	case s.Member.Spectator:
		return spectatorRows, spectatorCols
	}
	return playerRows, playerCols
}

// Camera returns what s sees of a world. The board may have changed its size since the camera last moved.
func (s *Seat) Camera() Camera {
	c := s.Member.Camera
	rows, cols := s.room.windowSize(s)
	c.Window = s.room.World().Window(c.Window.Middle(), rows, cols)
	return c
}

func (r *Room) moveCamera(s *Seat) {
	w, c := r.World(), &s.Member.Camera
	if s.Exit != nil {
		return
	}
	if c.Focus != live.NoSnake && w.Alive(c.Focus) == nil {
		c.StillUntil = r.Now + crashLinger
		if fate := s.Snake().Fate; fate == game.HitRival || fate == game.HeadOn {
			c.Follow = s.Snake().Killer
		}
	}
	c.Focus = r.focus(s)
	snake := w.Alive(c.Focus)
	if snake == nil {
		c.Focus = live.NoSnake
		return
	}
	rows, cols := r.windowSize(s)
	window := w.Window(snake.Head, rows, cols)
	if s.Stamps == nil {
		scrolled := window
		scrolled.Corner = scrollCorner(c.Window.Corner, window, snake.Heading, snake.Heading != c.Heading)
		if scrolled.Holds(snake.Head) { // near a wall the head is far from the middle, so a small lag can lose it
			window = scrolled
		}
	}
	c.Window, c.Heading = window, snake.Heading
}

func (r *Room) focus(s *Seat) (id int) {
	switch c := &s.Member.Camera; {
	case !s.Watching():
		return s.Member.SnakeID
	case r.Now < c.StillUntil:
		return live.NoSnake
	case r.World().Alive(c.Follow) != nil:
		return c.Follow
	}
	return r.World().Leader()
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
