package server

import (
	"cmp"
	"slices"

	"netsnake/epollsrv/internal/loop"
	"netsnake/wire"
)

// maxListed is the most players that Playing returns.
const maxListed = 100

// A Player is an epollsrv.Player.
type Player struct {
	Name  string
	Mode  wire.Mode
	Score int
	Bot   bool
}

// Playing returns the best of those who are playing now.
func (s *Server) Playing() []Player {
	players := loop.Ask(s.Group, bestPlayers)
	slices.SortStableFunc(players, func(a, b Player) int { return cmp.Compare(b.Score, a.Score) })
	return players[:min(len(players), maxListed)]
}

// bestPlayers returns a loop's best players, in order.
func bestPlayers(l *loop.Loop) (best []Player) {
	for s := range l.Shard.Sessions() {
		if !s.Playing() {
			continue
		}
		score, place := s.Snake().Score, len(best)
		for place > 0 && best[place-1].Score < score {
			place--
		}
		if place < maxListed {
			p := Player{Name: s.Name(), Mode: s.Seat().Room().Mode, Score: score, Bot: s.Seat().Bot}
			best = slices.Insert(best[:min(len(best), maxListed-1)], place, p)
		}
	}
	return best
}
