package store

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"netsnake/wire"
)

const (
	// maxEntries is the length of a full table.
	maxEntries = 100

	// keptDays is for how many days after its own the table of a daily challenge is kept.
	keptDays = 7
)

// Rules are the settings of a server on which a score depends. A table from before format 3 has none.
type Rules struct {
	Delay    int    `json:"delay,omitempty"` // in milliseconds, at the normal speed
	MinDelay int    `json:"min_delay,omitempty"`
	Walls    string `json:"walls,omitempty"` // the game.Terrain.Digest of a level
	Goal     int    `json:"goal,omitempty"`

	Skill wire.Skill `json:"skill,omitempty"` // of the bots in a shared game; empty for normal
}

// A TableID names the games that can be compared.
type TableID struct {
	wire.Table
	Rules
}

// identity leaves out a level's name, if its walls are known.
func (id TableID) identity() TableID {
	if id.Walls != "" {
		id.Level = ""
	}
	return id
}

// Includes reports whether the scores of another table belong in this one. That goes for one with no Rules
// too, since the release that made it asked for a store of its own for each pace. Its bots were normal.
func (id TableID) Includes(other TableID) bool {
	return id.identity() == other.identity() || other == TableID{Table: id.Table} && id.Skill == ""
}

func (id TableID) recordKey() string {
	id = id.identity()
	key := fmt.Sprintf("%s%dx%d %s %s %q", tablePrefix, id.Rows, id.Cols, id.Mode, id.Speed, id.Level)
	if id.Rules == (Rules{}) {
		return key
	}
	key = fmt.Sprintf("%s %d %d %q %d", key, id.Delay, id.MinDelay, id.Walls, id.Goal)
	if id.Skill != "" {
		key += " " + string(id.Skill)
	}
	return key
}

// A Table shows the best of the scores that are kept in the names' records.
type Table struct {
	TableID
	Entries []wire.Entry `json:"entries,omitempty"` // the best first
}

// compareTables orders tables by board, mode, speed and level.
func compareTables(a, b Table) int {
	modes, speeds := wire.Modes(), wire.Speeds()
	return cmp.Or(
		a.Rows-b.Rows,
		a.Cols-b.Cols,
		slices.Index(modes, a.Mode)-slices.Index(modes, b.Mode),
		slices.Index(speeds, a.Speed)-slices.Index(speeds, b.Speed),
		cmp.Compare(a.Level, b.Level),
		cmp.Compare(a.recordKey(), b.recordKey()),
	)
}

func (t *transaction) entries(id TableID) []wire.Entry {
	for _, table := range t.Tables {
		if table.identity() == id.identity() {
			return table.Entries
		}
	}
	return nil
}

// setEntries keeps the best maxEntries, and drops a table that is left with none.
func (t *transaction) setEntries(id TableID, entries []wire.Entry) {
	t.summaryChanged = true
	t.Tables = slices.DeleteFunc(slices.Clone(t.Tables), func(table Table) bool { return table.identity() == id.identity() })
	if len(entries) == 0 {
		t.remove(id.recordKey())
		return
	}
	table := Table{id, slices.Clone(entries[:min(len(entries), maxEntries)])}
	at, _ := slices.BinarySearchFunc(t.Tables, table, compareTables)
	t.Tables = slices.Insert(t.Tables, at, table)
	save(t, id.recordKey(), table)
}

// merge returns a table's entries with any others that it lacks. Of equal scores, those in the table stay ahead.
func merge(entries, others []wire.Entry) []wire.Entry {
	others = slices.DeleteFunc(slices.Clone(others), func(e wire.Entry) bool { return slices.Contains(entries, e) })
	merged := slices.Concat(entries, others)
	slices.SortStableFunc(merged, func(a, b wire.Entry) int { return b.Score - a.Score })
	return merged
}

// adoptTables moves the scores of tables that have no Rules to those of the server.
func (t *transaction) adoptTables(current func(wire.Table) TableID) {
	for _, old := range t.Tables {
		id := current(old.Table)
		if old.Rules != (Rules{}) || !id.Includes(old.TableID) {
			continue
		}
		t.setEntries(old.TableID, nil)
		t.setEntries(id, merge(t.entries(id), old.Entries))
		for _, e := range old.Entries {
			t.setBests(e.Name, id, merge(t.loadName(e.Name).Bests[id.recordKey()], []wire.Entry{e}))
		}
	}
}

// pruneDays drops the daily tables that are furthest from a date. It always leaves a week's worth, since the clock may be wrong.
func (t *transaction) pruneDays(date string) {
	today, _ := time.Parse(time.DateOnly, date) // the server wrote these dates
	distance := func(table Table) time.Duration {
		day, _ := time.Parse(time.DateOnly, table.Level)
		return today.Sub(day).Abs()
	}
	days := slices.DeleteFunc(slices.Clone(t.Tables), func(table Table) bool { return table.Mode != wire.Daily })
	slices.SortFunc(days, func(a, b Table) int { return cmp.Compare(distance(a), distance(b)) })
	for i, table := range days {
		if i > keptDays && distance(table) > keptDays*24*time.Hour {
			t.setEntries(table.TableID, nil)
		}
	}
}
