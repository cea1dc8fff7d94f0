package store

import (
	"slices"
	"strings"

	"netsnake/wire"
)

// migrate brings the records of format 2 up to date. Its tables have no Rules: see adoptTables.
func (t *transaction) migrate() {
	spellings := map[string]string{}
	for _, r := range t.Ratings {
		spellings[t.nameKey(r.Name)] = r.Name
	}
	keys := t.allNameKeys()
	t.index.Format, t.index.Names = Format, len(keys)
	for _, key := range keys {
		record, name := load[nameRecord](t, key), strings.TrimPrefix(key, namePrefix)
		if record.Rating.Duels > 0 {
			record.Rating.Name = name // only the list has how a name was spelt
			if spelt, ok := spellings[key]; ok {
				record.Rating.Name = spelt
			}
			t.saveName(key, record)
		}
		t.refold(name, record)
	}
	t.rebuildRatings(t.allNames())

	bans := slices.Clone(t.Bans)
	for i := range bans {
		bans[i].Name = wire.NameKey(bans[i].Name)
	}
	t.setBans(bans)
}

// refold moves the record of a name that format 2 compared byte for byte. If the name reads the
// same as another that is owned, both keep their owners: see nameKey.
func (t *transaction) refold(name string, record nameRecord) {
	folded := wire.NameKey(name)
	if t.has(namePrefix + folded) {
		return
	}
	t.saveName(namePrefix+name, nameRecord{})
	t.saveName(namePrefix+folded, record)
	t.disown(record.Key, namePrefix+name)
	t.own(record.Key, namePrefix+folded)
}
