package game

// A dash moves a snake twice on each of a few ticks. Only the world offers it.
const (
	DashTicks = 5  // how long it lasts
	DashRest  = 27 // how many ticks then pass until the next
	DashCost  = 2  // in cells of length
)

// Dashing reports whether s has dashed on the latest tick.
func (s Snake) Dashing() bool { return s.Dash > DashRest }

// CanDash reports whether s has rested, has the length to spare, and is on the move.
func (s Snake) CanDash() bool {
	return s.Fate == Playing && s.Dash == 0 && s.Length >= StartLength+DashCost && s.Frozen == 0 && s.Standing == 0
}

// Dash starts one with the coming tick, and takes its cost off the tail. It reports false unless the snake [Snake.CanDash].
func (s *SnakeState) Dash(b Board) bool {
	if !s.Snake().CanDash() {
		return false
	}
	for range DashCost {
		s.DropTail(b)
	}
	s.dash = DashRest + DashTicks + 1
	return true
}

// SetDash restores [Snake.Dash].
func (s *SnakeState) SetDash(ticks int) { s.dash = uint8(min(max(ticks, 0), DashRest+DashTicks)) }

// startSecondMove has only the snakes that dash move again, straight on. It reports false if there are none.
func (t tick) startSecondMove() (found bool) {
	dashes := func(s *SnakeState) bool { return s.moving && s.fate == Playing && s.dash > DashRest }
	for k := range t.snakes {
		found = found || dashes(&t.snakes[k])
	}
	if found {
		for k := range t.snakes {
			t.snakes[k].moving = dashes(&t.snakes[k])
		}
	}
	return found
}
