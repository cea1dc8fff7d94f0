package store

import (
	"context"
	"slices"
	"unicode"

	"netsnake/wire"
)

// An ownedName is the record of a name that a key owns.
type ownedName struct {
	Key    string `json:"key"`
	Rating rating `json:"rating,omitzero"`
}

func nameKey(name string) string { return namePrefix + wire.NameKey(name) }

// Check says how each player stands with its name.
func (s *Store) Check(ctx context.Context, players []Player) ([]wire.NameStatus, error) {
	t := newTransaction(func(keys ...string) (Records, error) { return s.backend.Get(ctx, keys...) })
	t.fetchPlayers(players)
	statuses := make([]wire.NameStatus, len(players))
	for i, p := range players {
		statuses[i] = t.status(p)
	}
	return statuses, t.err
}

func (t *transaction) fetchPlayers(players []Player) {
	var keys []string
	for _, p := range players {
		if !isAnonymous(p.Name) {
			keys = append(keys, nameKey(p.Name))
		}
		if p.Key != "" {
			keys = append(keys, keyPrefix+p.Key)
		}
	}
	t.fetch(keys...)
}

func isAnonymous(name string) bool { return name == "" || wire.NameKey(name) == wire.Anonymous }

func (t *transaction) status(p Player) wire.NameStatus {
	if isAnonymous(p.Name) {
		return ""
	}
	switch owner := load[ownedName](t, nameKey(p.Name)).Key; {
	case owner != "" && owner == p.Key:
		return wire.NameYours
	case owner != "":
		return wire.NameTaken
	case p.Key == "":
		return ""
	case mixesScripts(wire.NameKey(p.Name)):
		return wire.NameMixed
	case len(load[[]string](t, keyPrefix+p.Key)) >= wire.MaxOwnedNames:
		return wire.NameTooMany
	}
	return wire.NameFree
}

// claim gives a player its name, if it can have it. It reports whether the player may be ranked under it.
func (t *transaction) claim(p Player) bool {
	status := t.status(p)
	if status == wire.NameFree {
		save(t, nameKey(p.Name), ownedName{Key: p.Key})
		save(t, keyPrefix+p.Key, append(load[[]string](t, keyPrefix+p.Key), wire.NameKey(p.Name)))
	}
	return status != wire.NameTaken
}

// Release frees a name for the next key that scores under it, and reports whether it was owned.
// Its scores stay, and its rating goes.
func (s *Store) Release(ctx context.Context, name string) (released bool, err error) {
	err = s.update(ctx, func(t *transaction) {
		owner := load[ownedName](t, nameKey(name)).Key
		if released = owner != ""; !released {
			return
		}
		t.dropRating(name)
		t.remove(nameKey(name))
		others := slices.DeleteFunc(load[[]string](t, keyPrefix+owner), func(owned string) bool { return owned == wire.NameKey(name) })
		if save(t, keyPrefix+owner, others); len(others) == 0 {
			t.remove(keyPrefix + owner)
		}
	})
	return released, err
}

// writingSystems are the scripts that belong together: see "highly restrictive" in Unicode's report UTS #39.
var writingSystems = [][]*unicode.RangeTable{
	{unicode.Latin, unicode.Han, unicode.Hiragana, unicode.Katakana},
	{unicode.Latin, unicode.Han, unicode.Bopomofo},
	{unicode.Latin, unicode.Han, unicode.Hangul},
}

// mixesScripts reports whether a name has letters of scripts that no language writes together.
func mixesScripts(name string) bool {
	letters := slices.DeleteFunc([]rune(name), func(char rune) bool { return unicode.In(char, unicode.Common, unicode.Inherited) })
	allIn := func(scripts []*unicode.RangeTable) bool {
		return !slices.ContainsFunc(letters, func(char rune) bool { return !unicode.In(char, scripts...) })
	}
	if slices.ContainsFunc(writingSystems, allIn) {
		return false
	}
	for _, script := range unicode.Scripts {
		if allIn([]*unicode.RangeTable{script}) {
			return false
		}
	}
	return true
}
