package store_test

import (
	"fmt"
	"slices"
	"testing"

	"netsnake/epollsrv/internal/store"
)

// duel records one as its first player does, and returns what it did to that one.
func (f *fixture) duel(id uint64, a, b string, winner int) string {
	f.t.Helper()
	return fmt.Sprint(f.record(store.Game{Player: player(a), Duel: &store.Duel{ID: id, Players: [2]store.Player{player(a), player(b)}, Winner: winner}})[0].Rating)
}

func TestDuelsBetweenOwnersAreRatedOnce(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		f.score("ann/A 10 al/A 10 bo/B 10")
		for _, rival := range []string{"al/A", "bo/C", "cy/C", "bo"} {
			f.want(f.duel(1, "ann/A", rival, 0), "{0 0}")
		}
		f.want(f.duel(2, "ann/A", "bo/B", 0), "{1662 162}")
		f.want(f.duel(2, "bo/B", "ann/A", 1), "{1338 -162}")
		f.want(f.duel(3, "bo/B", "ann/A", -1), "{1423 85}")
		f.restart()
		f.want(fmt.Sprint(f.Summary().TopRatings()), "[{ann 1577 2 true} {bo 1423 2 true}]")

		removed, err := f.Remove(t.Context(), "ANN")
		f.want(fmt.Sprint(removed, err, f.Summary().TopRatings())+f.names()+f.statuses("ann/A"), `[2] <nil> [{bo 1423 2 true}]al bo["yours"]`)
	})
}

func TestDuelsThatAreWrittenAgainAreRatedOnce(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, f *fixture) {
		f.score("ann/A 10 bo/B 10")
		var games []store.Game
		for id := range uint64(3) {
			duel := &store.Duel{ID: 1 + id, Players: [2]store.Player{player("ann/A"), player("bo/B")}}
			games = append(games, store.Game{Player: duel.Players[0], Duel: duel}, store.Game{Player: duel.Players[1], Duel: duel})
		}
		f.record(games...)
		f.record(games...) // as after a reply that was lost
		f.want(fmt.Sprint(f.Summary().Ratings[0].Duels), "3")
	})
}

func TestTheRatingsStayFullWhenManyAreRemoved(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		var winners []string
		var games []store.Game
		for i := range 150 {
			duel := &store.Duel{ID: uint64(1 + i), Players: [2]store.Player{player(fmt.Sprintf("w%d/W%d", i, i)), player(fmt.Sprintf("l%d/L%d", i, i))}}
			winners = append(winners, duel.Players[0].Name)
			for _, p := range duel.Players {
				games = append(games, store.Game{Table: solo, Player: p, Points: 10, Duel: duel})
			}
		}
		for batch := range slices.Chunk(games, store.MaxDuels) {
			f.record(batch...)
		}
		_, err := f.Remove(t.Context(), winners...)
		f.want(fmt.Sprint(len(f.Summary().TopRatings()), err), "100 <nil>")
	})
}

func TestFreshKeysThatForfeitLiftNobodyFar(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		f.score("ann/A 10 bo/B 10 cheat/C 10")
		for i := range 30 {
			f.duel(uint64(1+i), "ann/A", "bo/B", i%3/2)
		}
		for i := range 16 {
			puppet := fmt.Sprintf("puppet%d/P%d", i, i)
			f.score(puppet + " 10")
			f.duel(uint64(100+i), "cheat/C", puppet, 0)
		}
		top := f.Summary().TopRatings()
		if top[0].Name != "ann" || top[0].Provisional || top[1].Name != "cheat" || !top[1].Provisional || top[1].Points > 1700 {
			t.Errorf("the best are %v", top[:2])
		}
	})
}
