package level

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"netsnake/game"
	"netsnake/game/i18n"
)

// makeTerrain reads the rows of the map. Editors strip and add spaces at the ends of lines, so the
// map is as wide as its furthest other character, and a shorter row is open at its end.
func (p *parser) makeTerrain() error {
	firstLine, rows := p.mapLine+1, p.rows
	isBlank := func(row string) bool { return strings.TrimSpace(row) == "" }
	isWall := func(row string) bool { return !isBlank(row) && strings.Trim(strings.TrimRight(row, " "), "#") == "" }

	// Blank lines outside a solid wall are no part of the map. Elsewhere they are rows with nothing in them.
	if i := slices.IndexFunc(rows, func(row string) bool { return !isBlank(row) }); i >= 0 && isWall(rows[i]) {
		firstLine, rows = firstLine+i, rows[i:]
	}
	if trimmed := trimEnd(rows, isBlank); len(trimmed) > 0 && isWall(trimmed[len(trimmed)-1]) {
		rows = trimmed
	}

	var cells [][]rune
	width := 0
	for row, text := range rows {
		p.line = firstLine + row
		if strings.Contains(text, "\t") {
			return errors.New("the row has a tab, whose width editors disagree on: type spaces instead")
		}
		if row > 0 && row < len(rows)-1 && text == "" && strings.HasPrefix(rows[row-1], "#") && strings.HasPrefix(rows[row+1], "#") {
			return errors.New("the map has an empty line: remove it, or for a row that is open from side to side, type a space")
		}
		cells = append(cells, []rune(strings.TrimRightFunc(text, unicode.IsSpace)))
		width = max(width, len(cells[row]))
	}
	p.line = p.mapLine
	if min(len(rows), width) < game.MinSide || max(len(rows), width) > game.MaxSide {
		return i18n.Errorf("the map that starts here is %dx%d, and must be %d to %d cells each way", len(rows), width, game.MinSide, game.MaxSide)
	}
	m := levelMap{cells, width}
	start := m.start()
	p.line = firstLine + start.Row
	var err error
	p.level.Terrain, err = game.NewTerrain(len(rows), width, m.isWall, start)
	return err
}

// A levelMap has a character for each cell. As in nSnake, every one but # is floor.
type levelMap struct {
	rows  [][]rune
	width int
}

func (m levelMap) isWall(at game.Point) bool {
	return at.Col < len(m.rows[at.Row]) && m.rows[at.Row][at.Col] == '#'
}

// start returns the last @, as nSnake does. With none, nSnake starts just inside the top left
// corner, whatever is there. This takes the first place from there on where a snake has room.
func (m levelMap) start() game.Point {
	for row, cells := range slices.Backward(m.rows) {
		for col, char := range slices.Backward(cells) {
			if char == '@' {
				return game.Point{Row: row, Col: col}
			}
		}
	}
	for row := 1; row < len(m.rows); row++ {
		free := 0
		for col := 1; col < m.width; col++ {
			free++
			if m.isWall(game.Point{Row: row, Col: col}) {
				free = 0
			}
			if free > game.StartLength {
				return game.Point{Row: row, Col: col - game.StartLength}
			}
		}
	}
	return game.Point{Row: 1, Col: 1}
}

func trimEnd(rows []string, trims func(string) bool) []string {
	for len(rows) > 0 && trims(rows[len(rows)-1]) {
		rows = rows[:len(rows)-1]
	}
	return rows
}
