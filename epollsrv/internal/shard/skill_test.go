package shard

import (
	"testing"
	"time"

	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// Bots of one skill play the same game from one seed, so the board tells which skill a room has.
func TestWhoChoosesTheSkill(t *testing.T) {
	local := func(c *Config) { c.Local = true }
	for _, mode := range []wire.Mode{wire.Arena, wire.World} {
		board := func(room string, asked wire.Skill, changes ...func(*Config)) string {
			n := newNetwork(t, 1, append(changes, bots(6))...)
			p := n.join(wire.Join{Mode: mode, Room: room, Skill: asked, Stay: true}, route{})
			n.run(time.Second)
			n.restart()
			n.run(8 * time.Second)
			return string(p.board())
		}
		for _, room := range []string{"", "den"} {
			easy, normal, hard := board(room, "", skill(wire.EasySkill)), board(room, ""), board(room, "", skill(wire.HardSkill))
			names := map[string]string{easy: "easy", normal: "normal", hard: "hard"}
			equal(t, "different games", len(names), 3)
			want := map[string]string{"": "easy", "den": "hard"}[room]
			equal(t, "an easy server's room "+room, names[board(room, wire.HardSkill, skill(wire.EasySkill))], want)
			equal(t, "a local game", names[board(room, wire.HardSkill, skill(wire.EasySkill), local)], "hard")
		}
	}
}

func TestEachSkillHasItsOwnSharedTables(t *testing.T) {
	for mode, want := range map[wire.Mode]int{wire.Solo: 1, wire.Duel: 3, wire.Arena: 3, wire.World: 3} {
		tables := map[store.TableID]bool{}
		for _, s := range append(wire.Skills(), "") {
			h := newFixture(t, bots(3), skill(s))
			table := h.join(mode, "ann").Seat().Room().Table()
			equal(t, "the table that is served", h.config.Table(table.Table), table)
			equal(t, "taking in a table with no rules", table.Includes(store.TableID{Table: table.Table}), !mode.Shared() || s == "" || s == wire.NormalSkill)
			tables[table] = true
		}
		equal(t, "the tables of "+string(mode), len(tables), want)
	}
}
