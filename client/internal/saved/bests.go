package saved

import (
	"cmp"
	"slices"

	"golang.org/x/text/unicode/norm"

	"netsnake/wire"
)

// maxBests is far beyond the kinds of game that anyone plays. Past it, the
// score that was set longest ago goes.
const maxBests = 1000

// A Kind is the set of games whose scores can be compared.
type Kind struct {
	Mode  wire.Mode `json:"mode"`
	Speed string    `json:"speed"` // its name, or the delays on a server with a pace of its own
	Rows  int       `json:"rows"`
	Cols  int       `json:"cols"`

	// These are a level's, and empty for the daily challenge.
	Level string `json:"level,omitempty"` // the start of its name, which is only a label where there are Walls
	Walls string `json:"walls,omitempty"` // their digest; formats 1 and 2 had none
	Goal  int    `json:"goal,omitempty"`
}

// A Best is the highest score in one kind of game.
type Best struct {
	Kind
	Score int    `json:"score"`
	Date  string `json:"date"` // such as 2026-12-25
}

// Equal reports whether two kinds are one, whatever their levels are called.
func (k Kind) Equal(other Kind) bool {
	if k.Walls != "" {
		k.Level = other.Level
	}
	return k == other
}

// Legacy returns the kinds under which formats 1 and 2 may have stored k. They knew a
// level only by the start of its name, whose letters may have been decomposed.
func (k Kind) Legacy() []Kind {
	if k.Walls == "" || k.Level == "" {
		return nil
	}
	k.Walls, k.Goal = "", 0
	decomposed, letters := k, []rune(norm.NFD.String(k.Level))
	decomposed.Level = string(letters[:min(len(letters), wire.MaxName)])
	return slices.Compact([]Kind{k, decomposed})
}

// findBest returns the index of a kind's best score, or else that of a legacy one, or else -1.
func (s *State) findBest(kind Kind) int {
	if i := slices.IndexFunc(s.Bests, func(b Best) bool { return kind.Equal(b.Kind) }); i >= 0 {
		return i
	}
	legacy := kind.Legacy()
	return slices.IndexFunc(s.Bests, func(b Best) bool { return slices.Contains(legacy, b.Kind) })
}

// Best returns the best score in one kind of game, or 0.
func (s *State) Best(kind Kind) int {
	if i := s.findBest(kind); i >= 0 {
		return s.Bests[i].Score
	}
	return 0
}

// BestAtAnySpeed is Best, whatever the kind's Speed.
func (s *State) BestAtAnySpeed(kind Kind) (score int) {
	tried := map[string]bool{}
	for _, b := range s.Bests {
		if !tried[b.Speed] {
			tried[b.Speed], kind.Speed = true, b.Speed
			score = max(score, s.Best(kind))
		}
	}
	return score
}

// Record keeps a score, if it is the best of its kind. Even a lower one migrates a
// legacy best, which from then on belongs to the walls that were played.
func (s *State) Record(score Best) {
	var old Best
	i := s.findBest(score.Kind)
	if i >= 0 {
		old = s.Bests[i]
	}
	switch {
	case score.Score > old.Score:
		s.Bests = toFront(s.Bests, score, maxBests, func(b Best) bool { return i >= 0 && b.Kind == old.Kind })
	case i >= 0 && old.Walls != score.Walls:
		s.Bests = slices.Clone(s.Bests) // so that copies of a State stay apart
		s.Bests[i].Kind = score.Kind
	}
}

// Ranked returns the best scores, the highest first.
func (s *State) Ranked() []Best {
	return slices.SortedStableFunc(slices.Values(s.Bests), func(a, b Best) int { return cmp.Compare(b.Score, a.Score) })
}
