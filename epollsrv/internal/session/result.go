package session

import (
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// results are what a session's games have come to.
type results struct {
	latest   wire.Result  // of the latest that was played to its end
	games    int          // how many have ended, or been cut short
	unstored []store.Game // those that TakeGames has yet to return
}

// competes reports whether a seated player's games are of a kind that is ranked.
func (s *Session) competes() bool {
	return s.Rankable && s.seat.Room().Ranked() && !s.seat.Bot && s.Player().Status != wire.NameTaken
}

// noteResult follows each game that was played to its end. It is the only way by which a result reaches a client.
func (s *Session) noteResult() {
	s.noteGame(s.seat.LastGame.Rated)
	result := s.seat.LastGame.Result
	result.TooSlow = s.seat.TooSlow()
	if s.seat.Room().Overpaused() && s.competes() {
		result.Unranked = wire.TooManyPauses
	}
	s.results.latest = result
}

// noteGame counts the seat's LastGame, and keeps it for the store if it is ranked or rated.
func (s *Session) noteGame(rated *store.Duel) {
	if s.results == nil {
		s.results = new(results)
	}
	s.results.games++
	who, r := s.Player(), s.seat.Room()
	game := store.Game{Player: store.Player{Name: who.Name, Key: who.Key}, Duel: rated}
	if s.competes() && !s.seat.TooSlow() && !r.Overpaused() {
		game.Points = s.seat.LastGame.Result.Score
	}
	if game.Points > 0 || game.Duel != nil {
		game.Table = r.Table()
		s.results.unstored = append(s.results.unstored, game)
	}
}

// HasGames reports whether TakeGames has any to return.
func (s *Session) HasGames() bool { return s.results != nil && len(s.results.unstored) > 0 }

// TakeGames returns what there is to store, but for its date, and a number for Rank.
func (s *Session) TakeGames() (games []store.Game, number int) {
	if s.results == nil {
		return nil, 0
	}
	games, s.results.unstored = s.results.unstored, nil
	return games, s.results.games
}

// Rank says what a game that was taken has earned, now that it is stored. A client that stays has had
// its result, and is sent it again. By the number, a rank that comes late is not given to a later game.
func (s *Session) Rank(number int, outcome store.Outcome) {
	repeats := s.State == Seated && outcome != store.Outcome{} && s.seat.Waiting()
	if s.State != Ranking && !repeats || s.results == nil || number != s.results.games {
		return
	}
	var unranked wire.Unranked
	if outcome.NameRefused {
		unranked = wire.TooManyNames
	}
	if s.Ending != nil && s.Ending.Goodbye.Reason != "" {
		s.Ending.Goodbye.Rank, s.Ending.Goodbye.Unranked = outcome.Rank, unranked
	} else {
		result := &s.results.latest
		result.Rank, result.Rating, result.Unranked = outcome.Rank, outcome.Rating, unranked
		s.Pending.Result = true
	}
	if s.State == Ranking {
		s.finish()
	}
}

// Result says how the latest game came out, for a session that has had one.
func (s *Session) Result() wire.Result { return s.results.latest }
