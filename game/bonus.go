package game

// A bonus food appears after every BonusEvery meals, unless that reaches the goal. It scores
// BonusScore, and does not lengthen the snake.
const (
	BonusEvery = 5
	BonusScore = 50
)

// bonusSlack is how many ticks a bonus lasts beyond those that the shortest way to it takes.
const bonusSlack = 15

// A quest is what a solo game on a Terrain may have besides: see Config.
type quest struct {
	goal       int
	hasBonuses bool

	bonus      cell // noCell while there is none
	bonusTicks int
	collected  int
}

// Goal returns how many meals win the game, or 0 if only filling the board does.
func (g *Game) Goal() int {
	if g.quest == nil {
		return 0
	}
	return g.quest.goal
}

// Bonus returns where the bonus food is, and on how many more ticks it can be eaten. That is 0 if there is none.
func (g *Game) Bonus() (at Point, ticks int) {
	if g.quest == nil || g.quest.bonus == noCell {
		return Point{}, 0
	}
	return g.grid.point(g.quest.bonus), g.quest.bonusTicks
}

// isBonus may be called on nil.
func (q *quest) isBonus(c cell) bool { return q != nil && q.bonus == c }

// collectBonus leaves the cell taken, by the head.
func (q *quest) collectBonus() {
	q.collected++
	q.bonus, q.bonusTicks = noCell, 0
}

func (g *Game) ageBonus() {
	q := g.quest
	if q == nil || q.bonus == noCell {
		return
	}
	q.bonusTicks--
	if q.bonusTicks == 0 {
		g.setBonus(noCell, 0)
	}
}

func (g *Game) setBonus(c cell, ticks int) {
	q := g.quest
	if q.bonus != noCell {
		g.grid.release(q.bonus)
	}
	q.bonus, q.bonusTicks = c, ticks
	if c != noCell {
		g.grid.take(c)
		g.record(Event{Kind: EventBonus, At: g.grid.point(c), Ticks: ticks})
	}
}

func (g *Game) placeBonus() {
	s := &g.snakes[0]
	if g.quest == nil || !g.quest.hasBonuses || g.replica || !s.ate || s.fate != Playing || (s.length-StartLength)%BonusEvery != 0 {
		return
	}
	if c := g.freeFoodCell(); c != noCell {
		g.setBonus(c, g.grid.terrain.Distances(s.head.point())[c]+bonusSlack)
	}
}
