// Package saved owns what the client remembers between runs: options, keys, recent
// servers, best scores and progress, in one file that several clients may share.
//
// It knows nothing of screens or games.
package saved

import (
	"cmp"
	"slices"

	"netsnake/wire"
)

const (
	// maxRecent is how many servers are remembered.
	maxRecent = 6

	// maxBests is far beyond the kinds of game that anyone plays. Past it, the
	// score that was set longest ago goes.
	maxBests = 1000
)

// State is all that is remembered. The zero value is that of a first run.
type State struct {
	Options Options  `json:"options"`
	Recent  []string `json:"recent,omitempty"` // the latest first
	Bests   []Best   `json:"best,omitempty"`   // the latest first

	Stars map[string]int `json:"stars,omitempty"` // of each campaign level that has been won, by its name
	Daily Daily          `json:"daily,omitzero"`

	// Classic has the servers that were found to speak only the original protocol, and are not probed again.
	Classic []string `json:"classic,omitempty"`

	// Keys has the keys of each action, by its name, where they are not the default ones.
	Keys map[string][]string `json:"keys,omitempty"`
}

// Options are the player's choices. An empty one means the default.
type Options struct {
	Name  string     `json:"name,omitempty"`
	Mode  wire.Mode  `json:"mode,omitempty"`
	Speed wire.Speed `json:"speed,omitempty"`
	Theme string     `json:"theme,omitempty"`
	Mute  bool       `json:"mute"`

	Patterns bool `json:"patterns,omitempty"` // on rivals, as well as their colours

	Language string `json:"language,omitempty"` // its code; empty to follow the locale
}

// A Kind is the set of games whose scores can be compared.
type Kind struct {
	Mode  wire.Mode `json:"mode"`
	Speed string    `json:"speed"` // its name, or the first delay on a server with a pace of its own
	Rows  int       `json:"rows"`
	Cols  int       `json:"cols"`
	Level string    `json:"level,omitempty"` // its name; empty for the daily challenge
}

// A Best is the highest score in one kind of game.
type Best struct {
	Kind
	Score int    `json:"score"`
	Date  string `json:"date"` // such as 2026-12-25
}

// A Change is one thing to remember. It is applied to whatever the file holds
// at the time, so it undoes nothing that another client has saved. Applying it
// twice must do no harm.
type Change func(*State)

// Best returns the best score in one kind of game, or 0.
func (s *State) Best(kind Kind) int {
	if i := slices.IndexFunc(s.Bests, func(b Best) bool { return b.Kind == kind }); i >= 0 {
		return s.Bests[i].Score
	}
	return 0
}

// BestOnLevel returns the best score in a solo game on a level, at any speed, or 0.
func (s *State) BestOnLevel(name string) (score int) {
	for _, b := range s.Bests {
		if b.Level == name && b.Mode == wire.Solo {
			score = max(score, b.Score)
		}
	}
	return score
}

// Record keeps a score, if it is the best of its kind.
func (s *State) Record(score Best) {
	if score.Score > s.Best(score.Kind) {
		s.Bests = toFront(s.Bests, score, maxBests, func(b Best) bool { return b.Kind == score.Kind })
	}
}

// Visit makes addr the latest server.
func (s *State) Visit(addr string) {
	s.Recent = toFront(s.Recent, addr, maxRecent, func(other string) bool { return other == addr })
}

// SetClassic notes whether a server speaks only the original protocol.
func (s *State) SetClassic(addr string, classic bool) {
	const maxClassic = 64
	if s.Classic = toFront(s.Classic, addr, maxClassic, func(other string) bool { return other == addr }); !classic {
		s.Classic = s.Classic[1:]
	}
}

// Ranked returns the best scores, the highest first.
func (s *State) Ranked() []Best {
	return slices.SortedStableFunc(slices.Values(s.Bests), func(a, b Best) int { return cmp.Compare(b.Score, a.Score) })
}

// toFront returns a new list, so that copies of a State stay apart.
func toFront[T Best | string](list []T, item T, limit int, replaced func(T) bool) []T {
	list = append([]T{item}, slices.DeleteFunc(slices.Clone(list), replaced)...)
	return list[:min(len(list), limit)]
}
