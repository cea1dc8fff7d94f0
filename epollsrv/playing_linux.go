package epollsrv

import (
	"cmp"
	"slices"
	"time"
)

const (
	// maxListed is the most players that Server.Playing returns.
	maxListed = 100

	// listWait is how long a loop has to list its players, or be left out.
	listWait = time.Second
)

// playing asks each loop, since nobody else may touch its conns.
func (e *engine) playing() (players []Player) {
	lists, asked := make(chan []Player, len(e.loops)), 0
	for _, l := range e.loops {
		if l.inbox.ask(func() { lists <- l.playing() }) {
			asked++
		}
	}
	for timeout := time.After(listWait); asked > 0; asked-- {
		select {
		case list := <-lists:
			players = append(players, list...)
		case <-timeout:
			asked = 0
		}
	}
	slices.SortStableFunc(players, func(a, b Player) int { return cmp.Compare(b.Score, a.Score) })
	return players[:min(len(players), maxListed)]
}

// playing returns the loop's best players, in order.
func (l *loop) playing() (best []Player) {
	for c := range l.conns.all() {
		if !c.match.Playing() {
			continue
		}
		score, place := c.match.Snake().Score, len(best)
		for place > 0 && best[place-1].Score < score {
			place--
		}
		if place < maxListed {
			mode, _ := c.match.Kind()
			p := Player{Name: c.match.Name(), Mode: mode, Score: score, Bot: c.match.Request().Bot}
			best = slices.Insert(best[:min(len(best), maxListed-1)], place, p)
		}
	}
	return best
}
