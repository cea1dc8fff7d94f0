package room

import (
	"netsnake/epollsrv/internal/store"
	"netsnake/game"
	"netsnake/wire"
)

// Ranked reports whether the room's scores belong on the leaderboard.
func (r *Room) Ranked() bool { return r.Name() == "" && !r.BuiltIn }

// Table names the room's part of the leaderboard. An upgrade may have brought another level, so it goes by its own.
func (r *Room) Table() store.TableID {
	id := r.lobby.config.pacedTable(r.Mode, r.Speed)
	id.Level = r.Level
	if r.Mode == wire.World {
		id.Level = wire.DashLevel
	}
	if g, ok := r.Board.(*game.Game); ok && r.Level != "" && r.Mode != wire.Daily {
		id.Walls, id.Goal = g.Terrain().Digest(), g.Goal()
	}
	return id
}

// Table returns that of a public room which opened now, with the mode and speed of another table, and if that is daily or a world's, its level.
func (c *Config) Table(like wire.Table) store.TableID {
	id := c.pacedTable(like.Mode, like.Speed)
	switch {
	case like.Mode == wire.Daily, like.Mode == wire.World:
		id.Level = like.Level
	case c.Level != nil:
		id.Level, id.Walls = c.Level.Name, c.Level.Terrain.Digest()
		if !like.Mode.Shared() {
			id.Goal = c.Level.Goal
		}
	}
	return id
}

// pacedTable has no level. A world's table goes by the server's usual board.
func (c *Config) pacedTable(mode wire.Mode, speed wire.Speed) store.TableID {
	delay, minDelay := c.delays(mode)
	rows, cols, _ := c.Dialect.Board()
	id := store.TableID{
		Table: wire.Table{Mode: mode, Speed: speed, Rows: rows, Cols: cols},
		Rules: store.Rules{Delay: int(delay.Milliseconds()), MinDelay: int(minDelay.Milliseconds())},
	}
	if mode.Shared() && c.Bots > 0 && c.Skill != wire.NormalSkill {
		id.Skill = c.Skill
	}
	return id
}
