package store

import (
	"cmp"
	"math"
	"slices"
	"time"

	"netsnake/epollsrv/internal/glicko"
	"netsnake/wire"
)

// MaxDuels is how many of its latest duels a rating remembers, so as to count each once.
const MaxDuels = 32

const (
	// keptRatings is more than a table shows, so that there are others at hand to take the place of those who fall.
	keptRatings = 2 * maxEntries

	// idlePeriod is the time away that counts as one rating period with no game. Each duel is a period of its own.
	idlePeriod = 7 * 24 * time.Hour

	// A rating is provisional while its deviation is above settledDeviation.
	settledDeviation = 150

	// Anybody can make new keys to beat. So a provisional rival lifts nobody above provisionalCeiling.
	provisionalCeiling = 1700
)

// A Duel is a public duel between two keys. Both players record it.
type Duel struct {
	ID      uint64    `json:"id"` // at random
	Players [2]Player `json:"players"`
	Winner  int       `json:"winner"` // an index in Players, or -1 for a draw
}

// scoreOf returns the glicko.Game.Score of one of the Players.
func (d *Duel) scoreOf(player int) float64 {
	switch d.Winner {
	case player:
		return 1
	case -1:
		return 0.5
	}
	return 0
}

type rating struct {
	glicko.Rating
	Name     string   `json:"name"` // as it was spelt in the latest duel
	Duels    int      `json:"duels"`
	PlayedAt int64    `json:"played_at"` // in Unix time
	Recent   []uint64 `json:"recent"`    // the IDs of its duels, the latest first
	Change   int      `json:"change"`    // what the latest did to the points
}

func (r rating) points() int { return int(math.Round(r.Value)) }

func (r rating) provisional() bool { return r.Deviation > settledDeviation }

func (r rating) entry() wire.Rating {
	return wire.Rating{Name: r.Name, Points: r.points(), Duels: r.Duels, Provisional: r.provisional()}
}

func (r rating) asOf(now time.Time) rating {
	if r.Duels == 0 {
		return rating{Rating: glicko.Unrated}
	}
	r.Rating = r.AfterIdle(max(int(now.Sub(time.Unix(r.PlayedAt, 0))/idlePeriod), 0))
	return r
}

// after returns r after a duel, in which it was one of the Players.
func (r rating) after(d *Duel, player int, rival rating, now time.Time) rating {
	next := rating{
		Rating:   r.After(glicko.Game{Rival: rival.Rating, Score: d.scoreOf(player)}),
		Name:     d.Players[player].Name,
		Duels:    r.Duels + 1,
		PlayedAt: now.Unix(),
		Recent:   slices.Concat([]uint64{d.ID}, r.Recent[:min(len(r.Recent), MaxDuels-1)]),
	}
	if rival.provisional() && next.Value > max(r.Value, provisionalCeiling) {
		next.Rating = r.Rating // nor does such a win make it any surer
	}
	next.Change = next.points() - r.points()
	return next
}

// rate rates a duel between the owners of two names, unless that has been done. It returns what it did to p.
func (t *transaction) rate(d *Duel, p Player) wire.RatingChange {
	var before [2]rating
	for i, player := range d.Players {
		if t.status(player) != wire.NameYours || t.loadName(player.Name).hasKey(d.Players[1-i].Key) {
			return wire.RatingChange{}
		}
		before[i] = t.loadName(player.Name).Rating.asOf(t.now)
	}
	if !slices.Contains(before[0].Recent, d.ID) && !slices.Contains(before[1].Recent, d.ID) {
		for i, player := range d.Players {
			record := t.loadName(player.Name)
			t.unlistRating(record.Rating.Name)
			record.Rating = before[i].after(d, i, before[1-i], t.now)
			t.saveName(t.nameKey(player.Name), record)
			t.listRating(record.Rating.entry())
		}
	}
	own := t.loadName(p.Name).Rating
	if slices.Index(own.Recent, d.ID) != 0 {
		return wire.RatingChange{}
	}
	return wire.RatingChange{Points: own.points(), Change: own.Change}
}

// compareRatings puts the best first. A provisional rating comes after every settled one that is at least average.
func compareRatings(a, b wire.Rating) int {
	trusted := func(r wire.Rating) int {
		if r.Provisional {
			return min(r.Points, int(glicko.Unrated.Value)-1)
		}
		return r.Points
	}
	return cmp.Or(trusted(b)-trusted(a), b.Points-a.Points)
}

// listRating puts a rating in its place in the list. Of equal ones the older stays ahead.
func (t *transaction) listRating(r wire.Rating) {
	place := slices.IndexFunc(t.Ratings, func(other wire.Rating) bool { return compareRatings(r, other) < 0 })
	switch {
	case place >= 0:
		t.setRatings(slices.Insert(slices.Clone(t.Ratings), place, r))
	case !t.index.MoreRatings: // otherwise one that is not listed may be better
		t.setRatings(append(slices.Clone(t.Ratings), r))
	}
}

func (t *transaction) unlistRating(name string) {
	t.setRatings(slices.DeleteFunc(slices.Clone(t.Ratings), func(r wire.Rating) bool { return r.Name == name }))
}

// rebuildRatings makes the list anew from the records of all names.
func (t *transaction) rebuildRatings(all []nameRecord) {
	var list []wire.Rating
	slices.SortStableFunc(all, func(a, b nameRecord) int { return cmp.Compare(a.Rating.PlayedAt, b.Rating.PlayedAt) })
	for _, record := range all {
		if record.Rating.Duels > 0 {
			list = append(list, record.Rating.entry())
		}
	}
	slices.SortStableFunc(list, compareRatings)
	t.index.MoreRatings = false
	t.setRatings(list)
}

func (t *transaction) setRatings(list []wire.Rating) {
	if len(list) > keptRatings {
		list, t.index.MoreRatings = slices.Clone(list[:keptRatings]), true
	}
	t.Ratings, t.summaryChanged = list, true
	save(t, ratingsKey, list)
}

// TopRatings returns the table of ratings as players see it.
func (s *Summary) TopRatings() []wire.Rating { return s.Ratings[:min(len(s.Ratings), maxEntries)] }
