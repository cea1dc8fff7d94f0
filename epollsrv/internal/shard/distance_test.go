package shard

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/game/bot/bottest"
	"netsnake/wire"
	"netsnake/wire/live"
)

// screen has the player's snake at its own tick.
func (p *livePlayer) screen() bottest.Screen {
	var open func(game.Point) bool
	solid := map[game.Point]bool{}
	s := bottest.Screen{Own: p.snake(), Free: func(at game.Point) bool { return open(at) && !solid[at] }}
	lay := func(body []game.Point, isRival bool) {
		for _, at := range body {
			solid[at] = true
		}
		if isRival && len(body) > 0 {
			s.Heads = append(s.Heads, body[len(body)-1])
		}
	}
	if window, predicted := p.World(); window != nil {
		open = window.Holds
		lay(predicted.Body, false)
		for _, rival := range predicted.Rivals {
			lay(rival.Body, true)
			if len(rival.Body) > 0 && rival.Dash > game.DashRest+1 {
				s.Dashers = append(s.Dashers, rival.Head())
			}
			lay(window.Find(rival.ID).Body, false)
		}
		for at := range window.Food {
			if !slices.Contains(predicted.Eaten, at) {
				s.Food = append(s.Food, at)
			}
		}
		return s
	}
	rows, cols := p.Predicted().Size()
	open, s.Food = world.Rect{Rows: rows, Cols: cols}.Holds, slices.Collect(p.Predicted().Food())
	for k := range p.Predicted().Snakes() {
		lay(slices.Collect(p.Predicted().Body(k)), k != p.Seat())
		if k != p.Seat() {
			lay(slices.Collect(p.Confirmed().Body(k)), false)
		}
	}
	return s
}

// byScript returns what the scripted player makes of a screen.
func (n *network) byScript(s bottest.Screen) game.Direction {
	return s.Choose(n.IntN(bottest.CarelessOdds) > 0)
}

// A tally is how a scripted player has fared.
type tally struct {
	ticks, deaths, stands int
	unseen                int // deaths by a rival, on a cell that looked free and was beside no head
	corrections           int // the times that the head was shown on a cell where it turned out not to be
	turns                 int
	onTime                int // the turns that were played on their own tick
	landed                int // those of them that were played on the cell where the player saw the head
}

func (t tally) perMinute(n int) float64 {
	return float64(n) / (time.Duration(t.ticks) * wire.SharedDelay).Minutes()
}

// scripted joins a player that plays by its screen, and adds to a tally.
func (n *network) scripted(join wire.Join, r route, t *tally) *livePlayer {
	type choice struct {
		head    game.Point
		heading game.Direction
		screen  bottest.Screen
	}
	p, choices := n.join(join, r), map[int]choice{} // by the tick that each was for
	p.checksBoard, p.steer = false, func(p *livePlayer) game.Direction {
		s := p.screen()
		d := n.byScript(s)
		for tick := range max(s.Own.Standing, 1) {
			choices[p.seen+1+tick] = choice{s.Own.Head, d, s}
		}
		return d
	}
	var last game.Snake
	var wasOff bool
	var latest bottest.Screen // on which the player has chosen; a crash that is foreseen stops the screen
	others := n.afterTick
	n.afterTick = func(s *session.Session) {
		if others != nil {
			others(s)
		}
		if s.Conn < 0 || n.pipes[s.Conn].player != p || s.Seat() == nil {
			return
		}
		snake, tick := s.Snake(), s.Seat().Room().Board.Tick()
		chosen, chose := choices[tick]
		delete(choices, tick)
		if chose {
			latest = chosen.screen
		}
		if chose && last.Fate == game.Playing && last.Frozen == 0 && snake.Fate == game.Playing {
			if chosen.head != last.Head && !wasOff {
				t.corrections++
			}
			wasOff = chosen.head != last.Head
		}
		switch {
		case last.Length == 0 || last.Fate != game.Playing || last.Frozen > 0:
		case snake.Fate == game.Playing:
			t.ticks++
			if snake.Balked {
				t.stands++
			}
			if snake.Heading != last.Heading {
				t.turns++
				if chose && chosen.heading == snake.Heading && chosen.screen.Own.Heading != snake.Heading {
					t.onTime++
					if chosen.head == last.Head {
						t.landed++
					}
				}
			}
		case s.Result().Cause != wire.Survived:
			t.deaths++
			result := s.Result()
			at := last.Head.Step(game.Direction(result.Heading))
			byRival := result.Cause == wire.HitRival || result.Cause == wire.HeadOn
			if byRival && (latest.Free == nil || latest.Free(at) && !latest.BesideAHead(at)) {
				t.unseen++
			}
		}
		last = snake
	}
	return p
}

// playUntil plays one life after another among the server's bots.
func playUntil(tb testing.TB, mode wire.Mode, r route, done func(tally) bool, changes ...func(*Config)) (t tally) {
	r.losses = new(live.Losses)
	var now time.Duration
	for seed := uint64(1); !done(t); seed++ {
		n := newNetwork(tb, seed, append(changes, bots(4))...)
		n.now = now
		p := n.scripted(wire.Join{Mode: mode}, r, &t)
		for !p.closed() && !done(t) {
			n.run(time.Second)
		}
		now = n.now
	}
	return t
}

// duels returns the share of those that were decided which the first player has won.
func duels(tb testing.TB, first, second route, count int) float64 {
	var wins, decided float64
	for seed := range uint64(count) {
		n, routes := newNetwork(tb, seed), map[string]route{"first": first, "second": second}
		var p *livePlayer
		for _, name := range [][]string{{"first", "second"}, {"second", "first"}}[seed%2] {
			p = n.scripted(wire.Join{Mode: wire.Duel, Name: name}, routes[name], new(tally))
			n.run(time.Second)
		}
		for !p.closed() {
			n.run(time.Second)
		}
		if winner := p.result.Duel.Winner.Name; winner != "" {
			decided++
			if winner == "first" {
				wins++
			}
		}
	}
	return wins / decided
}

func TestNobodyDiesOfWhatTheyCouldNotSee(t *testing.T) {
	t.Parallel()
	for mode, minutes := range map[wire.Mode]int{wire.Arena: 15, wire.World: 3} {
		got := playUntil(t, mode, route{roundTrip: 200 * ms}, func(t tally) bool { return t.ticks >= minutes*400 })
		if got.unseen > 0 || got.stands == 0 {
			t.Errorf("in the %s: %+v", mode, got)
		}
	}
}

func TestTheServerMeasuresTheLagAndGivesDuellistsTheSame(t *testing.T) {
	for r, want := range map[route]int{{}: 0, {roundTrip: 60 * ms}: 1, {roundTrip: 200 * ms}: 2, {roundTrip: 300 * ms}: 3, {roundTrip: 900 * ms}: 3, {feignsLag: true}: 3, {wait: 100 * ms}: 1} {
		for mode, wantNear := range map[wire.Mode]int{wire.Duel: want, wire.Arena: 0} {
			n := newNetwork(t, 1, func(c *Config) { c.Dialect.Cols = 128 })
			far, local := n.join(wire.Join{Mode: mode}, r), n.join(wire.Join{Mode: mode}, route{})
			far.steer = func(p *livePlayer) game.Direction { return p.snake().Heading }
			n.run(6 * time.Second)
			equal(t, fmt.Sprint(mode, r), fmt.Sprint(far.pipe.session.Snake().Lag, local.pipe.session.Snake().Lag), fmt.Sprint(want, wantNear))
		}
	}
}

func TestAClientThatTakesFramesGetsNoGrace(t *testing.T) {
	h := newFixture(t)
	classic, far := h.classic(wire.Duel).send(words('d')), h.classic(wire.Duel)
	far.stalled = true
	far.send(wire.AppendMessage(words(wire.Greeting), wire.Join{Live: true}))
	far.send(live.Command{Op: live.OpSeen, Value: -9}.Append(nil))
	h.run(delay)
	equal(t, "the lags", fmt.Sprint(classic.Snake().Lag, far.Snake().Lag), "0 3")
}

func TestTheMarginFollowsTheLosses(t *testing.T) {
	t.Parallel()
	got := playUntil(t, wire.Arena, route{roundTrip: 200 * ms, loss: 0.02}, func(t tally) bool { return t.turns >= 3000 })
	if got.landed < got.turns*98/100 {
		t.Errorf("only %d of %d turns landed on the cell that was seen", got.landed, got.turns)
	}
}

// BenchmarkDistance gives the figures for play at a distance. They follow from the seeds, and not from the machine.
func BenchmarkDistance(b *testing.B) {
	const deaths = 500
	for _, row := range []struct {
		mode  wire.Mode
		skill wire.Skill
	}{{wire.Arena, wire.NormalSkill}, {wire.World, wire.NormalSkill}, {wire.World, wire.HardSkill}} {
		for _, name := range []string{"0ms", "60ms", "200ms", "300ms", "200ms,loss", "0ms,feigning"} {
			b.Run(fmt.Sprint(row.mode, ",", row.skill, "/", name), func(b *testing.B) {
				text, trait, _ := strings.Cut(name, ",")
				r := route{feignsLag: trait == "feigning"}
				r.roundTrip, _ = time.ParseDuration(text)
				if trait == "loss" {
					r.loss = 0.02
				}
				t := playUntil(b, row.mode, r, func(t tally) bool { return t.deaths >= deaths }, skill(row.skill))
				b.ReportMetric(t.perMinute(t.deaths), "deaths/min")
				b.ReportMetric(t.perMinute(t.stands), "stands/min")
				b.ReportMetric(t.perMinute(t.corrections), "corrections/min")
				b.ReportMetric(float64(t.unseen), "unseen-deaths")
				b.ReportMetric(100*float64(t.onTime)/float64(t.turns), "%-on-time")
				b.ReportMetric(100*float64(t.landed)/float64(t.turns), "%-landed")
			})
		}
	}
	b.Run("duel/200ms-against-0ms", func(b *testing.B) {
		b.ReportMetric(100*duels(b, route{roundTrip: 200 * ms}, route{}, 2*deaths), "%-won")
	})
}
