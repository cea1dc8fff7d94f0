package store

import (
	"math"
	"slices"
	"time"

	"netsnake/epollsrv/internal/glicko"
	"netsnake/wire"
)

const (
	// keptRatings is more than a table shows, so that there are others to take the place of those who fall.
	keptRatings = 2 * maxEntries

	// idlePeriod is the time away that counts as one rating period with no game. Each duel is a period of its own.
	idlePeriod = 7 * 24 * time.Hour
)

// A Duel is a public duel between two keys. Both players record it.
type Duel struct {
	ID      uint64 // at random
	Players [2]Player
	Winner  int // an index in Players, or -1 for a draw
}

type rating struct {
	glicko.Rating
	Duels    int    `json:"duels"`
	PlayedAt int64  `json:"played_at"` // in Unix time
	LastDuel uint64 `json:"last_duel"` // its ID
	Change   int    `json:"change"`    // what that one did to the points
}

func (r rating) points() int { return int(math.Round(r.Value)) }

func (r rating) asOf(now time.Time) rating {
	if r.Duels == 0 {
		return rating{Rating: glicko.Unrated}
	}
	r.Rating = r.AfterIdle(max(int(now.Sub(time.Unix(r.PlayedAt, 0))/idlePeriod), 0))
	return r
}

// rate rates a duel between the owners of two names, unless that has been done. It returns what it did to p.
func (t *transaction) rate(d *Duel, p Player) wire.RatingChange {
	var before [2]rating
	for i, player := range d.Players {
		if t.status(player) != wire.NameYours || d.Players[0].Key == d.Players[1].Key {
			return wire.RatingChange{}
		}
		before[i] = load[ownedName](t, nameKey(player.Name)).Rating.asOf(t.now)
	}
	for i, player := range d.Players {
		if before[0].LastDuel == d.ID || before[1].LastDuel == d.ID {
			break
		}
		score := map[int]float64{i: 1, -1: 0.5}[d.Winner]
		after := rating{Rating: before[i].After(glicko.Game{Rival: before[1-i].Rating, Score: score}), Duels: before[i].Duels + 1, PlayedAt: t.now.Unix(), LastDuel: d.ID}
		after.Change = after.points() - before[i].points()
		save(t, nameKey(player.Name), ownedName{Key: player.Key, Rating: after})
		t.listRating(wire.Rating{Name: player.Name, Points: after.points(), Duels: after.Duels})
	}
	now := load[ownedName](t, nameKey(p.Name)).Rating
	if now.LastDuel != d.ID {
		return wire.RatingChange{}
	}
	return wire.RatingChange{Points: now.points(), Change: now.Change}
}

// listRating puts a rating in its place in the table. Of equal ones the older stays ahead.
func (t *transaction) listRating(r wire.Rating) {
	t.unlistRating(r.Name)
	place := slices.IndexFunc(t.Ratings, func(other wire.Rating) bool { return other.Points < r.Points })
	if place < 0 {
		place = len(t.Ratings)
	}
	if place < keptRatings {
		list := slices.Insert(slices.Clone(t.Ratings), place, r)
		t.setRatings(list[:min(len(list), keptRatings)])
	}
}

func (t *transaction) unlistRating(name string) (removed int) {
	key := wire.NameKey(name)
	at := slices.IndexFunc(t.Ratings, func(r wire.Rating) bool { return wire.NameKey(r.Name) == key })
	if at < 0 {
		return 0
	}
	t.setRatings(slices.Delete(slices.Clone(t.Ratings), at, at+1))
	return 1
}

func (t *transaction) setRatings(list []wire.Rating) {
	t.Ratings, t.summaryChanged = list, true
	save(t, ratingsKey, list)
}

// dropRating returns 1 if the name was in the table of ratings, or else 0.
func (t *transaction) dropRating(name string) int {
	if owned := load[ownedName](t, nameKey(name)); owned.Rating.Duels > 0 {
		save(t, nameKey(name), ownedName{Key: owned.Key})
	}
	return t.unlistRating(name)
}

// TopRatings returns the table of ratings as players see it.
func (s *Summary) TopRatings() []wire.Rating { return s.Ratings[:min(len(s.Ratings), maxEntries)] }
