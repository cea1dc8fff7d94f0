package room

import (
	"math/rand/v2"

	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// OfferForRating lets a public duel of s be rated, if its rival's is offered too.
func (s *Seat) OfferForRating(o store.Player) {
	if s.room.Shared != nil && s.room.Ranked() && !s.Bot {
		s.Member.Owner = o
	}
}

// hidesName reports whether s is in a duel that may be rated, and does not count yet. Nobody can then pick their rivals by leaving.
func (s *Seat) hidesName() bool {
	return s.Member.Owner.Key != "" && s.room.Mode == wire.Duel && s.room.Phase < Running
}

// ratedDuel has the players by snake, and no winner yet. It is nil if the duel that is starting does not count.
func (r *Room) ratedDuel() *store.Duel {
	a, b := r.player(0).Member.Owner, r.player(1).Member.Owner
	if a.Key == "" || b.Key == "" || a.Key == b.Key {
		return nil
	}
	return &store.Duel{ID: rand.Uint64(), Players: [2]store.Player{a, b}}
}

// ratedResult is for the Exit of s. Whoever leaves before the verdict has lost.
func (r *Room) ratedResult(s *Seat) *store.Duel {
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
