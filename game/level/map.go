package level

import (
	"errors"
	"slices"
	"strings"

	"netsnake/game"
	"netsnake/game/i18n"
)

// makeTerrain reads the rows of the map. Editors strip and add spaces at the ends of lines, so the
// map is as wide as its furthest wall or start, and a shorter row is open at its end.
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

	width, startLine, start := 0, 0, game.Point{}
	for row, text := range rows {
		p.line, width = firstLine+row, max(width, len(strings.TrimRight(text, " ")))
		for col, char := range text {
			switch {
			case char == '@' && startLine != 0:
				return i18n.Errorf("a map has one @, and there is another on line %d", startLine)
			case char == '@':
				startLine, start = p.line, game.Point{Row: row, Col: col}
			case char != '#' && char != ' ':
				return i18n.Errorf("column %d has %q, and a map has only # for wall, @ for the start, and spaces", col+1, char)
			}
		}
		if row > 0 && row < len(rows)-1 && text == "" && strings.HasPrefix(rows[row-1], "#") && strings.HasPrefix(rows[row+1], "#") {
			return errors.New("the map has an empty line: remove it, or for a row that is open from side to side, type a space")
		}
	}
	if p.line = p.mapLine; startLine == 0 {
		return errors.New("the map that starts here has no @ for the snake's start")
	}
	if min(len(rows), width) < game.MinSide || max(len(rows), width) > game.MaxSide {
		return i18n.Errorf("the map that starts here is %dx%d, and must be %d to %d cells each way", len(rows), width, game.MinSide, game.MaxSide)
	}
	var err error
	p.line = startLine
	p.level.Terrain, err = game.NewTerrain(len(rows), width, func(at game.Point) bool { return at.Col < len(rows[at.Row]) && rows[at.Row][at.Col] == '#' }, start)
	return err
}

func trimEnd(rows []string, trims func(string) bool) []string {
	for len(rows) > 0 && trims(rows[len(rows)-1]) {
		rows = rows[:len(rows)-1]
	}
	return rows
}
