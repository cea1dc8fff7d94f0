package store

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"netsnake/wire"
)

// A nameRecord is all that is kept under a name.
type nameRecord struct {
	Key     string                  `json:"key,omitempty"`     // its owner's, if it has one
	Devices []device                `json:"devices,omitempty"` // nil while Key is its only one; otherwise all of them, that one first
	Rating  rating                  `json:"rating,omitzero"`
	Bests   map[string][]wire.Entry `json:"bests,omitempty"` // by the key of a table's record; see insert for why there may be several
}

// fold is wire.NameKey, which is too slow to call for a whole table with each score.
func (t *transaction) fold(name string) string {
	if _, ok := t.folded[name]; !ok {
		t.folded[name] = wire.NameKey(name)
	}
	return t.folded[name]
}

// nameKey returns the key of a name's record. One under the exact spelling comes first: see refold.
func (t *transaction) nameKey(name string) string {
	if t.has(namePrefix + name) {
		return namePrefix + name
	}
	return namePrefix + t.fold(name)
}

func (t *transaction) loadName(name string) nameRecord { return load[nameRecord](t, t.nameKey(name)) }

// saveName deletes a record that is empty.
func (t *transaction) saveName(key string, record nameRecord) {
	if t.has(key) {
		t.index.Names--
		t.remove(key)
	}
	if record.Key != "" || len(record.Bests) > 0 {
		t.index.Names++
		save(t, key, record)
	}
}

// allNameKeys returns the keys of the records of all names, in order.
func (t *transaction) allNameKeys() (keys []string) {
	if t.dump == nil {
		t.fail(errNeedsDump)
	}
	for key, value := range t.dump {
		if _, known := t.read[key]; !known {
			t.read[key] = value
		}
	}
	for key, value := range t.read {
		if value != nil && strings.HasPrefix(key, namePrefix) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

func (t *transaction) allNames() (all []nameRecord) {
	for _, key := range t.allNameKeys() {
		all = append(all, load[nameRecord](t, key))
	}
	return all
}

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
		keys = append(keys, namePrefix+p.Name, namePrefix+t.fold(p.Name))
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
	switch record := t.loadName(p.Name); {
	case record.hasKey(p.Key):
		return wire.NameYours
	case record.Key != "":
		return wire.NameTaken
	case p.Key == "":
		return ""
	case mixesScripts(t.fold(p.Name)):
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
		key, record := t.nameKey(p.Name), t.loadName(p.Name)
		record.Key = p.Key
		t.saveName(key, record)
		t.own(p.Key, key)
	}
	return status != wire.NameTaken
}

// Release frees a name for the next key that scores under it, and reports whether it was owned.
// Its scores stay, and its rating goes.
func (s *Store) Release(ctx context.Context, name string) (released bool, err error) {
	err = s.update(ctx, func(t *transaction) {
		key, record := t.nameKey(name), t.loadName(name)
		released = record.Key != ""
		if !released {
			return
		}
		t.saveName(key, nameRecord{Bests: record.Bests})
		for _, d := range record.devices() {
			t.disown(d.Key, key)
		}
		t.dropCodes(key)
		if record.Rating.Duels > 0 {
			t.rebuildRatings(t.allNames())
		}
	})
	return released, err
}

// own and disown change the list of a key's names. They are given the key of a name's record.
func (t *transaction) own(owner, nameKey string) {
	t.setOwned(owner, append(load[[]string](t, keyPrefix+owner), strings.TrimPrefix(nameKey, namePrefix)))
}

func (t *transaction) disown(owner, nameKey string) {
	t.setOwned(owner, slices.DeleteFunc(load[[]string](t, keyPrefix+owner), func(name string) bool { return namePrefix+name == nameKey }))
}

func (t *transaction) setOwned(owner string, names []string) {
	if len(names) == 0 {
		t.remove(keyPrefix + owner)
	} else {
		save(t, keyPrefix+owner, names)
	}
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
