package saved

import (
	"maps"
	"slices"
	"time"
)

// Daily is how the player has done in the daily challenge.
type Daily struct {
	Date    string `json:"date"`    // in UTC: the latest day that was played
	Score   int    `json:"score"`   // the best of that day
	Streak  int    `json:"streak"`  // how many days in a row end with it
	Longest int    `json:"longest"` // streak
}

// daysUntil returns how many days a date is after d's. It is not ok if either is no date.
func (d Daily) daysUntil(date string) (days int, ok bool) {
	from, fromErr := time.Parse(time.DateOnly, d.Date)
	to, toErr := time.Parse(time.DateOnly, date)
	return int(to.Sub(from).Hours() / 24), fromErr == nil && toErr == nil
}

// ScoreOn returns the best score of a date, or 0.
func (d Daily) ScoreOn(date string) int {
	if d.Date != date {
		return 0
	}
	return d.Score
}

// StreakOn returns the streak as it stands on a date: it lapses once a whole day has been missed.
func (d Daily) StreakOn(date string) int {
	if days, ok := d.daysUntil(date); !ok || days > 1 {
		return 0
	}
	return d.Streak
}

// RecordDaily notes a game of a date's challenge.
func (s *State) RecordDaily(date string, score int) {
	d := &s.Daily
	switch days, ok := d.daysUntil(date); {
	case ok && days == 0:
		d.Score = max(d.Score, score)
	case ok && days == -1: // a game that began before midnight, and ended after another
	case ok && days == 1:
		d.Date, d.Score, d.Streak = date, score, max(d.Streak, 0)+1
	default: // also if the saved date is far ahead, from a clock that was wrong
		d.Date, d.Score, d.Streak = date, score, 1
	}
	d.Longest = max(d.Longest, d.Streak)
}

// RecordStars keeps a campaign level's stars, if they are more than it had.
func (s *State) RecordStars(level string, stars int) {
	if stars > s.Stars[level] {
		all := map[string]int{} // a new map, so that copies of a State stay apart
		maps.Copy(all, s.Stars)
		all[level], s.Stars = stars, all
	}
}

// Merge takes in the scores and the progress of another State, such as another client's.
func (s *State) Merge(other State) {
	for _, best := range slices.Backward(other.Bests) {
		s.Record(best)
	}
	for level, stars := range other.Stars {
		s.RecordStars(level, stars)
	}
	if _, ok := other.Daily.daysUntil(other.Daily.Date); ok && other.Daily.Date >= s.Daily.Date {
		other.Daily.Score = max(other.Daily.Score, s.Daily.ScoreOn(other.Daily.Date))
		s.Daily = other.Daily
	}
}
