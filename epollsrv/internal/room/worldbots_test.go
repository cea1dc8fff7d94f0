package room

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A style plays one tick for a snake.
type style func(w *world.World, id int, dice *rand.PCG)

func playsAs(skill bot.Skill, temper bot.Temper) style {
	return func(w *world.World, id int, dice *rand.PCG) {
		d, dash := MoveInWorld(w, id, bot.Player{Skill: skill, Temper: temper, Dice: dice})
		w.Turn(id, d)
		if dash {
			w.Dash(id)
		}
	}
}

// believing has a style play as if its snake's Dash were another. The world puts that right on its next step.
func believing(dash int, play style, w *world.World, id int, dice *rand.PCG) {
	truth := w.Snakes[id].Dash
	w.Snakes[id].Dash = dash
	play(w, id, dice)
	w.Snakes[id].Dash = truth
}

func neverDashing(play style) style {
	return func(w *world.World, id int, dice *rand.PCG) { believing(1, play, w, id, dice) }
}

// alwaysDashing dashes whenever it can, and steers as well as any dashing bot.
func alwaysDashing(play style) style {
	return func(w *world.World, id int, dice *rand.PCG) {
		dash := w.Snake(id).Dash
		if w.Snake(id).CanDash() {
			dash = game.DashRest + game.DashTicks + 1
			w.Dash(id)
		}
		believing(dash, play, w, id, dice)
	}
}

// A showing is what one snake has come to, over some rounds.
type showing struct {
	score, bounty         int // of each round's best life
	kills, deaths, dashes int
}

// playRounds puts some styles in a world, with the server's bots to make up 16, and returns how each snake has done.
func playRounds(rounds int, field bot.Skill, hasDice bool, styles ...style) []showing {
	const snakes, ticks, respawnTicks = 16, int(defaultRoundTime / wire.SharedDelay), int(respawnWait / wire.SharedDelay)
	for i := 0; len(styles) < snakes; i++ {
		styles = append(styles, playsAs(field, temperOf(botNames[i])))
	}
	showings := make([]showing, snakes)
	for seed := range uint64(rounds) {
		w := world.New(0, 0, wire.SharedDelay, seed)
		var dice *rand.PCG
		if hasDice {
			dice = rand.NewPCG(seed, 1)
		}
		for range snakes {
			w.Add(live.Label{Bot: true})
		}
		var best [snakes]world.Entry
		var spawnAt [snakes]int
		for tick := range ticks {
			for id, play := range styles {
				if w.Alive(id) != nil {
					play(w, id, dice)
					spawnAt[id] = tick + respawnTicks
				}
			}
			w.Step(world.OneByOne)
			for id, s := range w.Snakes {
				if lifeEnds := s.Fate.Crashed() || tick == ticks-1; lifeEnds && s.Score > best[id].Score {
					best[id] = s
				}
				switch {
				case s.Fate == game.Playing && s.Dash == game.DashRest+game.DashTicks:
					showings[id].dashes++
				case s.Fate.Crashed() && spawnAt[id] == tick+respawnTicks:
					showings[id].deaths++
					if s.Fate == game.HitRival || s.Fate == game.HeadOn {
						showings[s.Killer].kills++
					}
				case s.Fate != game.Playing && tick >= spawnAt[id] && w.Spawn(id):
					w.Freeze(id, 3)
				}
			}
			if tick%7 == 0 {
				w.Survey()
			}
		}
		for id, life := range best {
			showings[id].score += life.Score
			showings[id].bounty += life.Bounty
		}
	}
	return showings
}

// The contenders are hard bots, and come first in a round's snakes.
const (
	hunter = iota
	hunterNeverDashing
	grazer
	grazerAlwaysDashing
	hunterAlwaysDashing
)

var contenders = []style{
	hunter:              playsAs(bot.Hard, bot.Hunter),
	hunterNeverDashing:  neverDashing(playsAs(bot.Hard, bot.Hunter)),
	grazer:              playsAs(bot.Hard, bot.Grazer),
	grazerAlwaysDashing: alwaysDashing(playsAs(bot.Hard, bot.Grazer)),
	hunterAlwaysDashing: alwaysDashing(playsAs(bot.Hard, bot.Hunter)),
}

func TestTheDashIsARealChoice(t *testing.T) {
	t.Parallel()
	s := playRounds(20, bot.Normal, true, contenders...)
	if s[hunter].score <= max(s[hunterNeverDashing].score, s[hunterAlwaysDashing].score, s[grazer].score) || s[grazer].score <= s[grazerAlwaysDashing].score {
		t.Errorf("got %+v", s[:len(contenders)])
	}
}

func TestNormalBotsDashNowAndThenAndEasyOnesNever(t *testing.T) {
	t.Parallel()
	for skill, want := range map[bot.Skill]bool{bot.Easy: false, bot.Normal: true} {
		dashes := 0
		for _, s := range playRounds(1, skill, true) {
			dashes += s.dashes
		}
		if dashes > 0 != want {
			t.Errorf("%s bots dashed %d times in a round", skill, dashes)
		}
	}
}

// BenchmarkDash gives the figures by which the dash and the points are tuned, as means for a round. They follow from the seeds.
// Bots with no dice never slip, so those cannot be caught out.
func BenchmarkDash(b *testing.B) {
	const rounds = 400
	names := []string{"hunter", "hunter,never-dashing", "grazer", "grazer,always-dashing", "hunter,always-dashing"}
	for _, field := range []struct {
		skill   bot.Skill
		hasDice bool
	}{{bot.Easy, true}, {bot.Normal, true}, {bot.Hard, true}, {bot.Hard, false}} {
		showings := sync.OnceValue(func() []showing { return playRounds(rounds, field.skill, field.hasDice, contenders...) })
		for id, name := range names {
			b.Run(fmt.Sprintf("among-%s,dice=%t/%s", field.skill, field.hasDice, name), func(b *testing.B) {
				s := showings()[id]
				for unit, total := range map[string]int{"score": s.score, "for-crashes": s.bounty, "kills": s.kills, "deaths": s.deaths, "dashes": s.dashes} {
					b.ReportMetric(float64(total)/rounds, unit)
				}
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

// BenchmarkBots gives the median cost of a whole tick with the most bots, and one person who only watches.
func BenchmarkBots(b *testing.B) {
	for mode, bots := range map[wire.Mode]int{wire.Arena: 5, wire.World: game.ArenaSnakes} {
		b.Run(string(mode), func(b *testing.B) {
			rooms, costs := map[wire.Skill]*shared{}, map[wire.Skill][]time.Duration{}
			for _, skill := range wire.Skills() {
				c := &Config{Dialect: wire.DefaultDialect(), Delay: time.Second, MinDelay: time.Second, Seed: new(uint64(1)), Bots: bots, Skill: skill}
				r, err := NewLobby(c, 0).open(wire.Join{Mode: mode}, 0)
				if err != nil {
					b.Fatal(err)
				}
				r.Seats = append(r.Seats, &Seat{Session: 0, Number: -1, room: r, member: &member{spectator: true}})
				rooms[skill] = r.mode.(*shared)
			}
			for b.Loop() {
				for skill, r := range rooms {
					r.Now += r.Delay()
					start := time.Now()
					r.rules.play()
					costs[skill] = append(costs[skill], time.Since(start))
				}
			}
			quantile := func(skill wire.Skill, percent int) float64 {
				slices.Sort(costs[skill])
				return costs[skill][len(costs[skill])*percent/100].Seconds() * 1e6
			}
			for skill := range rooms {
				b.ReportMetric(quantile(skill, 50), "µs/"+string(skill)+"-tick")
			}
			b.ReportMetric(quantile(wire.HardSkill, 99), "µs/hard-tick-p99")
			b.ReportMetric(quantile(wire.HardSkill, 50)/quantile(wire.NormalSkill, 50), "hard/normal")
		})
	}
}

func TestABotGoesStraightOnNearAPerson(t *testing.T) {
	turns := map[bool]int{}
	for _, isBot := range []bool{false, true} {
		for seed := range uint64(100) {
			w := world.New(0, 0, time.Second, seed)
			id, rival := w.Add(live.Label{Bot: true}), w.Add(live.Label{Bot: isBot})
			w.Spawn(id)
			w.Spawn(rival)
			w.Snakes[rival].Head = game.Point{Row: w.Snake(id).Head.Row + steadyWithin, Col: w.Snake(id).Head.Col}
			if d, _ := MoveInWorld(w, id, bot.Player{}); d != w.Snake(id).Heading && len(w.AppendSnakesIn(nil, w.Window(w.Snake(id).Head, sightSide, sightSide))) == 2 {
				turns[isBot]++
			}
		}
	}
	if turns[false] > 0 || turns[true] == 0 {
		t.Errorf("it turned %d times near a person, and %d near a bot", turns[false], turns[true])
	}
}

func TestSteeringInAWorldAllocatesNothing(t *testing.T) {
	w, dice := world.New(40, 64, time.Second, 1), rand.NewPCG(1, 1)
	for range botNames {
		w.Spawn(w.Add(live.Label{}))
	}
	for _, skill := range wire.Skills() {
		for temper := range bot.Tempers {
			player := bot.Player{Skill: bot.Skill(skill), Temper: temper, Dice: dice}
			if n := testing.AllocsPerRun(10, func() { MoveInWorld(w, 0, player) }); n != 0 || w.Alive(0) == nil {
				t.Errorf("%v allocations for a move of %+v", n, player)
			}
		}
	}
}
