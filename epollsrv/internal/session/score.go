package session

import (
	"netsnake/epollsrv/internal/room"
	"netsnake/game"
	"netsnake/wire"
)

// ranked reports whether the score of one of the session's snakes belongs on the leaderboard.
func (s *Session) ranked(snake game.Snake) bool {
	return s.Rankable && snake.Score > 0 && s.seat.Room().Ranked() && !s.seat.Bot && !s.seat.TooSlow() && s.Player().Status != wire.NameTaken
}

// rated reports whether the session has just been in a duel that counts for the ratings.
func (s *Session) rated() bool { return s.seat != nil && s.seat.Exit.Rated != nil }

// TakeDuel returns such a duel once, and otherwise nil.
func (s *Session) TakeDuel() *room.RatedDuel {
	if s.Ending == nil || !s.Ending.DuelPending {
		return nil
	}
	s.Ending.DuelPending = false
	return s.seat.Exit.Rated
}

// Rate says what the duel has done to the player's rating. Rank must follow.
func (s *Session) Rate(rating wire.RatingChange) {
	if s.State == Ranking {
		s.Ending.Rating = rating
	}
}

// noteResult follows each game of a client that stays.
func (s *Session) noteResult() {
	stay := s.Live.Stay
	if snake := s.seat.Member.LastGame.Snake; s.ranked(snake) {
		stay.Score = max(stay.Score, snake.Score)
	}
	stay.Rank = 0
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

// TakeScore returns the score for the leaderboard. It is ok once for each ranked game that has ended.
func (s *Session) TakeScore() (table wire.Table, entry wire.Entry, ok bool) {
	score := 0
	if s.Ending != nil && s.Ending.ScorePending {
		score, s.Ending.ScorePending = s.Snake().Score, false
	}
	if s.Live != nil && s.Live.Stay != nil {
		score, s.Live.Stay.Score = max(score, s.Live.Stay.Score), 0
	}
	if score == 0 {
		return table, entry, false
	}
	return s.seat.Room().Table(), wire.Entry{Name: s.Player().Name, Score: score}, true
}

// Rank says that the score that was taken at some GamesEnded is on disk in this place, or with 0 that it
// is not. A client that stays has had its result, and is sent it again unless it has moved on.
func (s *Session) Rank(gamesEnded, rank int) {
	switch {
	case gamesEnded != s.GamesEnded():
	case s.State == Ranking:
		s.Ending.Rank = rank
		s.finish()
	case s.State == Seated && rank > 0 && s.seat.Stays() && s.seat.Benched():
		s.Live.Stay.Rank, s.Pending.Result = rank, true
	}
}
