package classic

import (
	"slices"

	"netsnake/client/internal/play/model"
	"netsnake/game"
)

// startsToScroll reports whether u shows that the frames are a window on a world:
// the head has stood still, and the food has slid past it.
func (t *snakeTracker) startsToScroll(u *model.Update) bool {
	if len(t.body) < 2 || t.before.Own.Head != u.Own.Head {
		return false
	}
	back := game.Point{}.Step((t.before.Own.Heading + 2) % 4)
	if t.foodMatches(u.Board, back) <= t.foodMatches(u.Board, game.Point{}) {
		return false
	}
	t.pathFromBody(u.Board)
	return true
}

func (t *snakeTracker) pathFromBody(b model.Board) {
	t.path = nil
	for _, i := range t.body {
		t.path = append(t.path, b.Point(i))
	}
}

// foodMatches counts the food of the last frame that is on b, if all has shifted by so much.
func (t *snakeTracker) foodMatches(b model.Board, shift game.Point) (n int) {
	for i, tile := range t.before.Board.Tiles {
		if tile == model.Food && b.At(shifted(b.Point(i), shift)) == model.Food {
			n++
		}
	}
	return n
}

// scroll is follow for a window that may have moved any distance. It tries each move that
// the snake can have made. Of those that leave it on solid cells, the food says which it was.
func (t *snakeTracker) scroll(u *model.Update) {
	b, heading := u.Board, t.before.Own.Heading
	var best []game.Point
	most := -1
	for _, d := range []game.Direction{heading, (heading + 1) % 4, (heading + 3) % 4} {
		to := t.path[0].Step(d)
		shift := game.Point{Row: u.Own.Head.Row - to.Row, Col: u.Own.Head.Col - to.Col}
		path := []game.Point{u.Own.Head}
		for _, at := range t.path {
			path = append(path, shifted(at, shift))
		}
		if !u.Ate {
			path = path[:len(t.path)]
		}
		if n := t.foodMatches(b, shift); n > most && !slices.ContainsFunc(path, b.Free) {
			best, most = path, n
		}
	}
	if best == nil { // the server has skipped a frame
		t.body = takeConnected(b, solidCells(b), b.Index(u.Own.Head))
		t.body = t.body[:min(len(t.body), len(t.path))]
		t.pathFromBody(b)
		return
	}
	t.path, t.body = best, nil
	for _, at := range best {
		if b.Holds(at) {
			t.body = append(t.body, b.Index(at))
		}
	}
}

func shifted(p, by game.Point) game.Point {
	return game.Point{Row: p.Row + by.Row, Col: p.Col + by.Col}
}
