package shard

import (
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/store"
	"netsnake/game/level"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A Config is what the shards of one server have in common. It must not change once one has it.
type Config struct {
	Dialect wire.Dialect

	// These are the rooms': see room.Config.
	Delay, MinDelay time.Duration
	Seed            *uint64
	Bots            int
	BotWait         time.Duration
	Level           *level.Level

	// Today returns the time that picks the daily challenge. If it is nil, that is always the same.
	Today func() time.Time

	// Live says that the live stream is offered.
	Live bool

	// Local says that the only client is in this process. It falls silent when the whole process is stopped, and cannot resume.
	Local bool

	// Scores returns the leaderboard as messages. It is nil if none is kept.
	Scores func() []byte

	// Players returns how many clients the server has. It is nil if this shard has them all.
	Players func() int

	// In a cluster, Node is the server's tag, and OtherRooms returns the other nodes' list. Otherwise they are zero.
	Node       int32
	OtherRooms func() wire.Rooms

	// ChecksKeys says that sessions are given a challenge, and that somebody will Identify those that are Checking.
	ChecksKeys bool

	// Ranked says that the scores of games go to that leaderboard.
	Ranked bool
}

// Validate reports why no game can start under c, or nil.
func (c *Config) Validate() error {
	if err := c.Dialect.Validate(); err != nil {
		return err
	}
	err := c.Check(wire.Solo)
	if err != nil && c.Dialect.Walled {
		return fmt.Errorf("inside the wall ring of a %dx%d map, %w", c.Dialect.Rows, c.Dialect.Cols, err)
	}
	return err
}

// Check reports why the board has no room for a mode, or nil.
func (c *Config) Check(mode wire.Mode) error { return c.rooms().Check(mode) }

// Table returns the table in which this server would rank a game of the mode and speed of another, and if that is daily, of its date.
func (c *Config) Table(like wire.Table) store.TableID { return c.rooms().Table(like) }

func (c *Config) welcome() wire.Welcome {
	w := wire.Welcome{Dialect: c.Dialect, Modes: slices.DeleteFunc(wire.Modes(), func(m wire.Mode) bool { return c.Check(m) != nil })}
	if c.Live {
		w.Live, w.NoScores = live.Version, c.Scores == nil
	}
	return w
}

func (c *Config) newChallenge() string {
	if !c.ChecksKeys {
		return ""
	}
	return rand.Text()
}

func (c *Config) rooms() *room.Config {
	rows, cols, _ := c.Dialect.Board()
	rooms := &room.Config{Rows: rows, Cols: cols, Delay: c.Delay, MinDelay: c.MinDelay, Seed: c.Seed, Bots: c.Bots, BotWait: c.BotWait, Level: c.Level, Today: c.Today, Node: c.Node}
	if rooms.Today == nil {
		rooms.Today = func() time.Time { return time.Time{} }
	}
	return rooms
}
