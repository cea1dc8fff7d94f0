// Package level owns levels: their file format, the campaign, and the daily challenge.
//
// A level is a [game.Terrain] with a name and perhaps a goal. The format is nSnake's, so its
// players' files work. The package reads no clock.
package level

import "netsnake/game"

// A Level must not be changed once it is in use.
type Level struct {
	// These come from a file, so clean them before showing them.
	Name, Author, Comment string

	Goal    int // so many meals win; 0 for none
	Terrain *game.Terrain
}

// MaxStars is the most that [Level.Stars] gives.
const MaxStars = 3

// Stars rates a game of a campaign level that was won with a score: one star for the
// goal, two with at least half of the bonuses, and three with all.
func (l *Level) Stars(score int) int {
	switch {
	case score >= l.ScoreFor(3):
		return 3
	case score >= l.ScoreFor(2):
		return 2
	}
	return 1
}

// ScoreFor returns the least score that earns 1 to [MaxStars] stars.
func (l *Level) ScoreFor(stars int) int {
	bonuses := max(l.Goal-1, 0) / game.BonusEvery
	return l.Goal*game.MealScore + (bonuses*(stars-1)+1)/2*game.BonusScore
}

// Fits reports whether a client with a board of this size can be shown all of l. A
// wall all round the edge need not fit, since such a client draws its own.
func (l *Level) Fits(rows, cols int) bool {
	height, width := l.Terrain.Size()
	if l.enclosed() {
		height, width = height-2, width-2
	}
	return height <= rows && width <= cols
}

func (l *Level) enclosed() bool {
	rows, cols := l.Terrain.Size()
	for i := range rows * cols {
		p := game.Point{Row: i / cols, Col: i % cols}
		if (p.Row == 0 || p.Row == rows-1 || p.Col == 0 || p.Col == cols-1) && !l.Terrain.Wall(p) {
			return false
		}
	}
	return true
}
