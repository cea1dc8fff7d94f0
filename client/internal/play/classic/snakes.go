package classic

import (
	"cmp"
	"slices"

	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

// rivalNumber is the snake that all rivals are drawn as.
const rivalNumber = 1

// A snakeTracker tells the player's snake from other solid cells. On a shared game's
// listener a classic client sees all snakes in the same values, and is told only its own head.
type snakeTracker struct {
	before model.Update // the last frame, once separated
	body   []int        // the player's cells in it, as indices, from the head back

	rivalsMove bool // so they are snakes, and not obstacles
	mostRivals int
	outlived   bool // the last frame is the one in which the last rival vanished

	headMoves bool // the head has been in more than one place

	// path is the whole snake from the head back, on the board or off it, once the frames
	// are known to be a window that scrolls over a world.
	path []game.Point
}

// separate takes an update in which every solid cell is the player's, and gives those that are not to a rival.
func (t *snakeTracker) separate(u *model.Update) {
	b := u.Board
	if b.At(u.Own.Head) != model.Head {
		return
	}
	if old := t.before.Board; old.Rows != b.Rows || old.Cols != b.Cols || old.HasLevel != b.HasLevel {
		*t = snakeTracker{}
	}
	hadRivals := slices.Contains(t.before.Board.Tiles, model.Rival)
	t.headMoves = t.headMoves || t.body != nil && t.before.Own.Head != u.Own.Head
	switch {
	case b.HasLevel && t.body != nil: // a small level's gaps are not on the board's edge, so the head may jump
		t.follow(u)
	case t.path != nil || t.startsToScroll(u):
		t.scroll(u)
	case hadRivals && t.before.Own.Head.Distance(u.Own.Head) <= 1:
		t.follow(u)
	default:
		t.find(u, hadRivals)
	}

	others := solidCells(b)
	for _, i := range t.body {
		others[i] = false
	}
	for i, other := range others {
		if other {
			b.Tiles[i], b.Owners[i] = model.Rival, rivalNumber
		}
		t.rivalsMove = t.rivalsMove || hadRivals && t.before.Board.Tiles[i] == model.Rival && !b.Tiles[i].Snake()
	}
	rivals := 0
	for i := range others {
		if others[i] {
			takeConnected(b, others, i)
			rivals++
		}
	}
	t.mostRivals, u.Own.Length = max(t.mostRivals, rivals), max(len(t.body), len(t.path))
	t.outlived = hadRivals && rivals == 0
	// In a shared game a snake may start out heading left, and in a world its head stands still.
	if len(t.body) > 1 && (rivals > 0 || t.path != nil || !t.headMoves && t.body[1] == t.body[0]+1) {
		for d := game.Up; d <= game.Right; d++ {
			if b.Point(t.body[1]).Step(d) == u.Own.Head {
				u.Own.Heading = d
			}
		}
	}
	t.before = *u
}

// follow moves the body on by at most one cell. It goes by the length, since a rival
// may touch the snake anywhere, and may enter a cell on the move that the tail leaves it.
func (t *snakeTracker) follow(u *model.Update) {
	b, length := u.Board, len(t.body)
	if head := b.Index(u.Own.Head); head != t.body[0] {
		t.body = slices.Insert(t.body, 0, head)
		if u.Ate || b.At(b.Point(t.body[length])).Snake() && !t.rivalsMove {
			length++
		}
	}
	t.body = slices.DeleteFunc(t.body[:length], func(i int) bool { return !b.Tiles[i].Snake() })
}

// find takes all that is joined to the head, and was not a rival's, for the body.
func (t *snakeTracker) find(u *model.Update, hadRivals bool) {
	b, cells := u.Board, solidCells(u.Board)
	if hadRivals {
		for i, tile := range t.before.Board.Tiles {
			cells[i] = cells[i] && tile != model.Rival
		}
	}
	age := make([]int, len(cells)) // 0 for a cell that is new
	for n, i := range t.body {
		age[i] = 1 + n
	}
	t.body = takeConnected(b, cells, b.Index(u.Own.Head))
	slices.SortStableFunc(t.body[1:], func(i, j int) int { return cmp.Compare(age[i], age[j]) })
}

// mode returns the shared mode that the frames suggest, or "" for none.
func (t *snakeTracker) mode() wire.Mode {
	switch {
	case t.path != nil:
		return wire.World
	case !t.rivalsMove:
		return ""
	case t.mostRivals > 1:
		return wire.Arena
	}
	return wire.Duel
}

func solidCells(b model.Board) []bool {
	cells := make([]bool, len(b.Tiles))
	for i, tile := range b.Tiles {
		cells[i] = tile.Snake()
	}
	return cells
}

// takeConnected clears the cells that are joined to start, also through the edges, and returns them, the nearest first.
func takeConnected(b model.Board, cells []bool, start int) []int {
	found := []int{start}
	cells[start] = false
	for n := 0; n < len(found); n++ {
		for d := game.Up; d <= game.Right; d++ {
			if i := b.Index(b.Wrap(b.Point(found[n]).Step(d))); cells[i] {
				cells[i], found = false, append(found, i)
			}
		}
	}
	return found
}
