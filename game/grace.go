package game

import "slices"

// MaxLag is the most ticks of lag for which the rules allow.
const MaxLag = 3

// maxStands is how often a snake is spared on one cell, so that it cannot stand for ever.
const maxStands = 6

// Grace is what keeps a snake from dying of what its player could not see. Rivals reach a distant player
// some ticks late. A snake that would crash into a cell that a rival took within that many
// ticks, or lose a head-on against a head that came there within them, stands still instead. It stands
// until its player has had the same chance to answer as a local one. With no lag, none of this applies.
type Grace struct {
	// Lag is how many ticks of its rivals' moves the player has yet to see when it chooses a turn.
	Lag uint8

	// Standing is in how many ticks it next moves, or 0 unless it stands.
	Standing uint8

	// Stands is how many it has had since it last moved.
	Stands uint8

	// Taken is how many cells its head has taken on each of the latest ticks, the latest first.
	Taken [MaxLag]uint8

	// Team is 0, or else its own. It stands for as long as a snake of that team is in the way, whatever its lag.
	Team uint8

	// Guessed says that it is a rival in a prediction. Its player would turn, so it stands in place of any crash.
	Guessed bool
}

// noteTick takes in how many cells the head has taken on a tick.
func (g *Grace) noteTick(cells uint8) {
	copy(g.Taken[1:], g.Taken[:])
	g.Taken[0] = cells
}

// spare makes snakes stand in place of their crashes, and reports whether any does. The others must then be judged again.
func (t tick) spare() (spared bool) {
	for _, s := range t.moving() {
		if s.fate == Playing {
			continue
		}
		if s.grace.Guessed || t.metTeammate(s) {
			s.stand(1)
		} else if ticks := t.standFor(s); ticks > 0 {
			s.stand(ticks)
			s.grace.Stands++
		}
		spared = spared || s.fate == Playing
	}
	return spared
}

func (t tick) metTeammate(s *SnakeState) bool {
	return s.grace.Team != 0 && (s.fate == HitRival || s.fate == HeadOn) && t.snakes[s.killer].grace.Team == s.grace.Team
}

// standFor returns for how many ticks a snake that has crashed is to stand instead, or 0.
func (t tick) standFor(s *SnakeState) uint8 {
	if s.fate != HitRival && s.fate != HeadOn || s.grace.Stands == maxStands {
		return 0
	}
	rival := &t.snakes[s.killer]
	switch {
	case s.fate == HeadOn:
		return t.unseenFor(s, rival, rival.head)
	case rival.balked && (s.target == rival.tail || s.target == rival.head && rival.target == s.head):
		// It is in the way only because it stands, which nobody could have seen coming.
		return max(rival.grace.Standing, t.unseenFor(s, rival, s.target))
	case s.turned && slices.Contains(s.grace.Taken[:s.grace.Lag], 0):
		// It has just stood, so its player may have turned before the rival showed there, and a turn cannot be called back.
		return s.grace.Lag
	}
	return t.unseenFor(s, rival, s.target)
}

// unseenFor returns for how many more ticks the player of s will not have seen that a rival has taken a cell.
func (t tick) unseenFor(s, rival *SnakeState, cell packedPoint) uint8 {
	if rival.moves > 0 && cell == rival.head { // on this very tick
		return s.grace.Lag
	}
	p, link := rival.head.point(), int(rival.links.len)
	if rival.moves > 0 {
		link--
		p, _ = t.board.Next(p, rival.heading.Opposite())
	}
	for age, cells := range rival.grace.Taken[:s.grace.Lag] {
		for range cells {
			if pack(p) == cell {
				return s.grace.Lag - uint8(age)
			}
			if link == 0 {
				return 0
			}
			link--
			p, _ = t.board.Next(p, rival.links.at(link).Opposite())
		}
	}
	return 0
}

// stand takes back the move that s was making, with its turn, and ends a dash. Turns that were queued were for cells that it has not reached.
func (s *SnakeState) stand(ticks uint8) {
	s.grace.Standing = ticks
	s.dash = min(s.dash, DashRest)
	s.moving, s.balked = false, true
	s.fate, s.killer, s.turns = Playing, 0, Turns{}
	if s.links.len > 0 {
		s.heading = s.links.at(int(s.links.len) - 1)
	}
}

// Grace returns that of s.
func (s *SnakeState) Grace() Grace { return s.grace }

// SetGrace replaces it. Its Lag is capped.
func (s *SnakeState) SetGrace(g Grace) {
	g.Lag = min(g.Lag, MaxLag)
	s.grace = g
}

// SetLag sets the Lag of a snake's [Grace], until it is next placed.
func (s *SnakeState) SetLag(ticks int) { s.grace.Lag = uint8(min(max(ticks, 0), MaxLag)) }

// SetLag is [SnakeState.SetLag] for snake k of a duel or an arena.
func (g *Game) SetLag(k, ticks int) {
	s := &g.snakes[k]
	before := s.grace.Lag
	s.SetLag(ticks)
	if s.grace.Lag != before {
		g.record(Event{Kind: EventLag, Snake: k, Ticks: int(s.grace.Lag)})
	}
}

// SetTeam sets the Team of a snake's [Grace], until it is next placed.
func (s *SnakeState) SetTeam(team int) { s.grace.Team = uint8(team) }

// SetTeam is [SnakeState.SetTeam] for snake k of an arena.
func (g *Game) SetTeam(k, team int) {
	g.snakes[k].SetTeam(team)
	g.record(Event{Kind: EventTeam, Snake: k, Ticks: int(g.snakes[k].grace.Team)})
}

// Guess makes snake k a Guessed one: see [Grace]. It is for a copy of a game, with which to predict.
func (g *Game) Guess(k int) { g.snakes[k].grace.Guessed = true }
