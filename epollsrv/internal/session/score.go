package session

import (
	"netsnake/epollsrv/internal/store"
	"netsnake/game"
	"netsnake/wire"
)

// competes reports whether a seated player's games are of a kind that is ranked.
func (s *Session) competes() bool {
	return s.Rankable && s.seat.Room().Ranked() && !s.seat.Bot && s.Player().Status != wire.NameTaken
}

// ranked reports whether the score of one of the session's snakes belongs on the leaderboard.
func (s *Session) ranked(snake game.Snake) bool {
	return snake.Score > 0 && s.competes() && !s.seat.TooSlow() && !s.seat.Room().Overpaused
}

// rated reports whether the session has just been in a duel that counts for the ratings.
func (s *Session) rated() bool { return s.seat != nil && s.seat.Exit.Rated != nil }

// noteResult follows each game of a client that stays.
func (s *Session) noteResult() {
	stay := s.Live.Stay
	if snake := s.seat.Member.LastGame.Snake; s.ranked(snake) {
		stay.Score = max(stay.Score, snake.Score)
	}
	stay.Outcome = store.Outcome{}
	stay.Games++
}

// GamesEnded numbers the session's latest result, so that a rank that comes late is not given to another.
func (s *Session) GamesEnded() (n int) {
	if s.Live != nil && s.Live.Stay != nil {
		n = s.Live.Stay.Games
	}
	if s.Ending != nil {
		n++
	}
	return n
}

// TakeGame returns what there is to store, but for its date. It is ok once for each ranked or rated game that has ended.
func (s *Session) TakeGame() (_ store.Game, ok bool) {
	points, duel := 0, (*store.Duel)(nil)
	if s.Ending != nil && s.Ending.ScorePending {
		points, s.Ending.ScorePending = s.Snake().Score, false
	}
	if s.Ending != nil && s.Ending.DuelPending {
		duel, s.Ending.DuelPending = s.seat.Exit.Rated, false
	}
	if s.Live != nil && s.Live.Stay != nil {
		points, s.Live.Stay.Score = max(points, s.Live.Stay.Score), 0
	}
	if points == 0 && duel == nil {
		return store.Game{}, false
	}
	who := s.Player()
	return store.Game{Player: store.Player{Name: who.Name, Key: who.Key}, Table: s.seat.Room().Table(), Points: points, Duel: duel}, true
}

// Rank says what the game that was taken at some GamesEnded has earned, now that it is stored.
// A client that stays has had its result, and is sent it again unless it has moved on.
func (s *Session) Rank(gamesEnded int, outcome store.Outcome) {
	switch {
	case gamesEnded != s.GamesEnded():
	case s.State == Ranking:
		s.Ending.Outcome = outcome
		s.finish()
	case s.State == Seated && outcome != store.Outcome{} && s.seat.Stays() && s.seat.Benched():
		s.Live.Stay.Outcome, s.Pending.Result = outcome, true
	}
}

// Result says how the session's latest game came out, given what that has earned.
func (s *Session) Result(outcome store.Outcome) wire.Result {
	result := s.seat.Result()
	result.Rank, result.Rating = outcome.Rank, outcome.Rating
	switch {
	case outcome.NameRefused:
		result.Unranked = wire.TooManyNames
	case s.seat.Room().Overpaused && s.competes():
		result.Unranked = wire.TooManyPauses
	}
	return result
}

// PauseState is the answer to a request for a pause.
func (s *Session) PauseState() wire.Pause {
	state := wire.Pause{Paused: s.Paused()}
	if state.Paused && s.competes() {
		state.Used, state.Allowed = s.seat.Room().PauseAllowance()
	}
	return state
}
