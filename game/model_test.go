package game_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"netsnake/game"
)

// model plays by the rules in the slowest and most obvious way.
type model struct {
	game.Config
	random *rand.Rand
	body   []game.Point // tail first
	food   []game.Point
	turns  []game.Direction
	snake  game.Snake
}

var (
	offsets  = map[game.Direction]game.Point{game.Up: {Row: -1}, game.Down: {Row: 1}, game.Left: {Col: -1}, game.Right: {Col: 1}}
	opposite = map[game.Direction]game.Direction{game.Up: game.Down, game.Down: game.Up, game.Left: game.Right, game.Right: game.Left}
)

func newModel(c game.Config, seed uint64) *model {
	row, col := c.Rows/2, c.Cols/4+1
	m := &model{
		Config: c,
		random: rand.New(rand.NewPCG(seed, 0)),
		body:   []game.Point{{Row: row, Col: col - 2}, {Row: row, Col: col - 1}, {Row: row, Col: col}},
	}
	m.snake = game.Snake{Head: m.body[2], Heading: game.Right, Length: 3}
	m.dropFood()
	return m
}

func (m *model) dropFood() {
	var free []game.Point
	for row := range m.Rows {
		for col := range m.Cols {
			if p := (game.Point{Row: row, Col: col}); !slices.Contains(m.body, p) {
				free = append(free, p)
			}
		}
	}
	if len(free) == 0 {
		m.food, m.snake.Fate = nil, game.Won
		return
	}
	m.food = []game.Point{free[m.random.IntN(len(free))]}
}

func (m *model) turn(d game.Direction) bool {
	newest := append([]game.Direction{m.snake.Heading}, m.turns...)[len(m.turns)]
	if m.snake.Fate != game.Playing || len(m.turns) == 3 || d == newest || d == opposite[newest] {
		return false
	}
	m.turns = append(m.turns, d)
	return true
}

func (m *model) step() {
	s := &m.snake
	if s.Fate != game.Playing {
		return
	}
	if len(m.turns) > 0 {
		s.Heading, m.turns = m.turns[0], m.turns[1:]
	}
	head := game.Point{Row: s.Head.Row + offsets[s.Heading].Row, Col: s.Head.Col + offsets[s.Heading].Col}
	if m.Wrap {
		head = game.Point{Row: (head.Row + m.Rows) % m.Rows, Col: (head.Col + m.Cols) % m.Cols}
	}
	rest := m.body[1:]
	s.Ate = head == m.food[0]
	if s.Ate {
		rest = m.body
	}
	switch {
	case head.Row < 0 || head.Col < 0 || head.Row >= m.Rows || head.Col >= m.Cols:
		s.Fate = game.HitWall
	case slices.Contains(rest, head):
		s.Fate = game.HitSelf
	default:
		m.body = append(slices.Clone(rest), head)
		s.Head, s.Length = head, len(m.body)
	}
	if s.Ate {
		s.Score += 10
		m.Delay = max(m.Delay-10*time.Millisecond, m.MinDelay)
		m.dropFood()
	}
}

func TestAgreesWithTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := game.Config{
			Rows:     2 * rapid.IntRange(3, 6).Draw(t, "half of the rows"),
			Cols:     rapid.IntRange(5, 14).Draw(t, "cols"),
			Delay:    time.Duration(rapid.IntRange(80, 300).Draw(t, "delay")) * time.Millisecond,
			MinDelay: 80 * time.Millisecond,
			Wrap:     rapid.Bool().Draw(t, "wrap"),
		}
		seed := rapid.Uint64().Draw(t, "seed")
		g, m := mustNew(t, c, seed), newModel(c, seed)
		turn := func(d game.Direction) {
			if got, want := g.Turn(0, d), m.turn(d); got != want {
				t.Fatalf("Turn(%v) = %v, the model says %v", d, got, want)
			}
		}
		step := func() {
			g.Step()
			m.step()
			body, food := slices.Collect(g.Body(0)), slices.Collect(g.Food())
			if g.Snake(0) != m.snake || !slices.Equal(body, m.body) || !slices.Equal(food, m.food) || g.Delay() != m.Delay {
				t.Fatalf("game:  %+v %v %v %v\nmodel: %+v %v %v %v", g.Snake(0), body, food, g.Delay(), m.snake, m.body, m.food, m.Delay)
			}
		}
		// Random keys kill a snake young, so first it grows in safety.
		for range 50 * rapid.IntRange(0, 100).Draw(t, "fifties of safe ticks") {
			turn(tour(c, m.snake))
			step()
		}
		t.Repeat(map[string]func(*rapid.T){
			"key":  func(t *rapid.T) { turn(game.Direction(rapid.IntRange(0, 3).Draw(t, "direction"))) },
			"drop": func(*rapid.T) { g.DropTurns(0); m.turns = nil },
			"tick": func(*rapid.T) { step() },
		})
	})
}
