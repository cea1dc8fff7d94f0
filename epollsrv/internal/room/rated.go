package room

import "math/rand/v2"

// An Owner is a player's name, and the key that it has proved.
type Owner struct{ Name, Key string }

// A RatedDuel is a public duel between two keys, once the snakes have moved.
type RatedDuel struct {
	ID      uint64
	Players [2]Owner // by snake
	Winner  int      // a snake's number, or -1 for a draw; it is set only in an Exit
}

// OfferForRating lets a public duel of s be rated, if its rival's is offered too.
func (s *Seat) OfferForRating(o Owner) {
	if s.room.Shared != nil && s.room.Ranked() && !s.Bot {
		s.Member.Owner = o
	}
}

// ratedDuel returns nil if the duel that is starting does not count.
func (r *Room) ratedDuel() *RatedDuel {
	a, b := r.player(0).Member.Owner, r.player(1).Member.Owner
	if a.Key == "" || b.Key == "" || a.Key == b.Key {
		return nil
	}
	return &RatedDuel{ID: rand.Uint64(), Players: [2]Owner{a, b}}
}

// ratedResult is for the Exit of s. Whoever leaves before the verdict has lost.
func (r *Room) ratedResult(s *Seat) *RatedDuel {
	state := &r.Shared.Duel
	if state.Rated == nil || s.Watching() {
		return nil
	}
	result := *state.Rated
	switch verdict := state.Verdict; {
	case verdict.Cause == "":
		result.Winner = 1 - int(s.Number)
	case verdict.Winner.Name == "":
		result.Winner = -1
	default:
		result.Winner = verdict.Winner.Snake
	}
	return &result
}
