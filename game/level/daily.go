package level

import (
	"math/rand/v2"
	"time"

	"netsnake/game"
)

const (
	dailyRows, dailyCols = 20, 30

	// Each of the four quarters has so many pieces of wall, of up to so many cells in each arm.
	leastPieces, mostPieces, longestArm = 3, 6, 5
)

// Daily returns the challenge of the UTC date of t, which is its name, and the seed of its food. Both are
// the same on every platform, and in every later version. It has no goal.
//
// The walls are mirrored into four quarters. No two pieces come within two cells of each other or of
// the border, so nothing is shut in, and every passage has room to go and come back.
func Daily(t time.Time) (l *Level, seed uint64) {
	year, month, day := t.UTC().Date()
	seed = uint64(year*10000 + int(month)*100 + day)
	d := &dailyMap{dice: rand.NewPCG(seed, 7), walls: map[game.Point]bool{}}
	d.drawBorder()
	for tries, pieces := 0, leastPieces+d.roll(mostPieces-leastPieces+1); tries < 200 && pieces > 0; tries++ {
		if d.drawPiece() {
			pieces--
		}
	}
	terrain, err := game.NewTerrain(dailyRows, dailyCols, func(p game.Point) bool { return d.walls[p] }, dailyStart)
	if err != nil {
		panic(err) // the start's row is kept clear
	}
	return &Level{Name: t.UTC().Format(time.DateOnly), Terrain: terrain}, seed
}

var dailyStart = game.Point{Row: dailyRows / 2, Col: 5}

type dailyMap struct {
	dice  *rand.PCG
	walls map[game.Point]bool
}

// roll uses the generator's own output, which Go will not change.
func (d *dailyMap) roll(sides int) int { return int(d.dice.Uint64() % uint64(sides)) }

// draw puts a wall on a cell of the top left quarter, and on its three mirror images.
func (d *dailyMap) draw(p game.Point) {
	for _, row := range [...]int{p.Row, dailyRows - 1 - p.Row} {
		for _, col := range [...]int{p.Col, dailyCols - 1 - p.Col} {
			d.walls[game.Point{Row: row, Col: col}] = true
		}
	}
}

// drawBorder leaves a gap in the middle of each side, on most days.
func (d *dailyMap) drawBorder() {
	for col := range dailyCols/2 - d.roll(4) {
		d.draw(game.Point{Col: col})
	}
	for row := range dailyRows/2 - d.roll(3) {
		d.draw(game.Point{Row: row})
	}
}

// drawPiece tries one bar or corner, and reports whether there was room for it.
func (d *dailyMap) drawPiece() bool {
	corner := game.Point{Row: d.roll(dailyRows / 2), Col: d.roll(dailyCols / 2)}
	piece := []game.Point{corner}
	for _, way := range [...]game.Direction{game.Direction(2 * d.roll(2)), game.Direction(1 + 2*d.roll(2))} {
		p := corner
		for range d.roll(longestArm) {
			p = p.Step(way)
			piece = append(piece, p)
		}
	}
	for _, p := range piece {
		if len(piece) < 2 || !d.hasRoom(p) {
			return false
		}
	}
	for _, p := range piece {
		d.draw(p)
	}
	return true
}

func (d *dailyMap) hasRoom(p game.Point) bool {
	const gap = 2
	if p.Row <= gap || p.Col <= gap || p.Row >= dailyRows/2-gap/2 || p.Col >= dailyCols/2-gap/2 { // the last two keep it from its own images
		return false
	}
	for row := p.Row - gap; row <= p.Row+gap; row++ {
		for col := p.Col - gap; col <= p.Col+gap; col++ {
			if d.walls[game.Point{Row: row, Col: col}] {
				return false
			}
		}
	}
	return true
}
