package room

import (
	"cmp"
	"fmt"
	"sync/atomic"
	"time"

	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
)

// A Kind is a mode, a speed and a level. Rooms share these, so none may be changed.
type Kind struct {
	Mode  wire.Mode
	Speed wire.Speed

	Level   string // its name, if there is one; for the daily challenge, the date
	BuiltIn bool   // a client chose the level
}

// kindOf returns the kind of room that a request opens.
func (c *Config) kindOf(request wire.Join) (Kind, error) {
	kind := Kind{Mode: request.Mode, Speed: cmp.Or(request.Speed, wire.Normal)}
	if kind.Mode.Shared() || kind.Mode == wire.Daily {
		kind.Speed = wire.Normal
	}
	switch {
	case kind.Mode == wire.World:
	case kind.Mode == wire.Daily:
		kind.Level = c.Today().UTC().Format(time.DateOnly)
	case request.Level != "":
		l, err := level.Find(request.Level)
		if err != nil {
			return kind, err
		}
		kind.Level, kind.BuiltIn = l.Name, true
	case c.Level != nil:
		kind.Level = c.Level.Name
	}
	return kind, nil
}

// applyLevel adds a kind's level to the rules, and returns the seed to play it with.
func (c *Config) applyLevel(kind *Kind, rules *game.Config, seed uint64) (uint64, error) {
	l := c.Level
	switch {
	case kind.Mode == wire.Daily:
		day := dailyOf(kind.Level)
		l, seed, rules.Bonuses = day.level, day.seed, true
	case kind.BuiltIn:
		l, _ = level.Find(kind.Level) // built-in levels keep their names
		rules.Bonuses = true
	case l == nil || kind.Mode == wire.World:
		return seed, nil
	}
	if rows, cols := l.Terrain.Size(); !l.Fits(rules.Rows, rules.Cols) {
		return 0, fmt.Errorf("the level %q is %dx%d, and does not fit the board of %dx%d", l.Name, rows, cols, rules.Rows, rules.Cols)
	}
	rules.Terrain, rules.Goal = l.Terrain, l.Goal
	return seed, nil
}

type daily struct {
	level *level.Level
	seed  uint64
}

// latestDaily lets all of a day's games share one Terrain.
var latestDaily atomic.Pointer[daily]

func dailyOf(date string) *daily {
	day := latestDaily.Load()
	if day == nil || day.level.Name != date {
		t, _ := time.Parse(time.DateOnly, date) // kindOf wrote it
		day = new(daily)
		day.level, day.seed = level.Daily(t)
		latestDaily.Store(day)
	}
	return day
}
