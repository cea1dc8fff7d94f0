package view

import (
	"strconv"
	"strings"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/screen"
	"netsnake/game"
	"netsnake/game/level"
)

// bonusWarning is how many moves are left when a bonus starts to show them.
const bonusWarning = 9

func (t *theme) wallTile() tile { return solid("##", "#", t.wall) }

func (t *theme) bonusTile(ticks int) tile {
	text := "$$"
	if ticks <= bonusWarning {
		text = "$" + strconv.Itoa(ticks)
	}
	return marked(text, "$", t.eyes, t.bonus).shaped(foodShape)
}

// paintGaps takes the place of the frame round a level, which has a border of its own. Dots mark
// each gap that leads to the other side, and a piece of wall each that is blocked there.
func (p *painter) paintGaps() {
	b := &p.game.Board
	for at := range p.shownCells() {
		for d := game.Up; d <= game.Right; d++ {
			if b.Holds(at.Step(d)) || b.At(at) == model.Wall {
				continue
			}
			switch r := p.marginBeside(at, d); {
			case !b.Holds(b.Next(at, d)):
				p.picture.fill(r, p.theme.wall)
				p.letter(r, p.theme.wallTile())
			case p.cell.Height > denseScale:
				for i := range r.w * r.h {
					p.picture.write(r.x+i%r.w, r.y+i/r.w, "·", p.style(Dim))
				}
			}
		}
	}
}

// marginBeside returns the pixels just off the board, in direction d from a cell on its edge.
func (p *painter) marginBeside(at game.Point, d game.Direction) rect {
	r, thickness := p.pixelsOf(at), 1
	if !hasPixels(p.Format) {
		thickness = p.drop // a whole line
	}
	return [...]rect{
		game.Up:    {r.x, r.y - thickness, r.w, thickness},
		game.Down:  {r.x, r.bottom(), r.w, thickness},
		game.Left:  {r.x - 1, r.y, 1, r.h},
		game.Right: {r.right(), r.y, 1, r.h},
	}[d]
}

// Meter returns a bar of so many columns, of which some are full.
func Meter(role Role, full, columns int) Line {
	full = min(max(full, 0), columns)
	return Text(role, strings.Repeat("█", full)).Then(Dim, strings.Repeat("·", columns-full))
}

// Stars returns a level's rating. Not every console's font has a star.
func Stars(earned int) Line {
	earned = min(max(earned, 0), level.MaxStars)
	return Text(Accent, strings.Repeat("*", earned)).Then(Dim, strings.Repeat("·", level.MaxStars-earned))
}

// Preview draws a level and its start, as large as it fits, in the middle of so many columns and lines.
func (c Canvas) Preview(terrain *game.Terrain, left, top int, room Size) {
	rows, cols := terrain.Size()
	height, width := previewSize(rows, cols, 2*room.Height, room.Width)
	t, p := c.theme, newPicture(rect{w: width, h: height}, c.theme.page)
	defer p.release()
	start := terrain.Start()
	for i := range width * height {
		x, y := i%width, i/width
		cells := rect{x: x * cols / width, y: y * rows / height}
		cells.w, cells.h = max((x+1)*cols/width-cells.x, 1), max((y+1)*rows/height-cells.y, 1)
		color := t.field[0]
		if cells.holds(start.Col, start.Row) {
			color = t.head
		} else if hasWall(terrain, cells) {
			color = t.wall
		}
		p.fill(rect{x, y, 1, 1}, color)
	}
	left, top = left+(room.Width-width)/2, top+(room.Height-p.h/2)/2
	if hasPixels(c.Format) {
		c.show(p, left, top, false)
		return
	}
	for i := range p.chars {
		x, line := i%width, i/width
		c.Write(left+x, top+line, t.previewChar(p.pixels[2*line*width+x], p.pixels[(2*line+1)*width+x]))
	}
}

// previewChar stands in for two pixels, where there are no half blocks.
func (t *theme) previewChar(upper, lower screen.Color) Line {
	switch {
	case upper == t.head || lower == t.head:
		return Text(Accent, "@")
	case upper == t.wall && lower == t.wall:
		return Text(Dim, "#")
	case upper == t.wall:
		return Text(Dim, `"`)
	case lower == t.wall:
		return Text(Dim, "m")
	}
	return nil
}

// previewSize returns the pixels that a level takes: a whole number to each cell, unless it must shrink.
func previewSize(rows, cols, maxHeight, maxWidth int) (height, width int) {
	if scale := min(maxHeight/rows, maxWidth/cols); scale >= 1 {
		return rows * scale, cols * scale
	}
	return max(min(rows, maxHeight), 0), max(min(cols, maxWidth), 0)
}

func hasWall(terrain *game.Terrain, cells rect) bool {
	for i := range cells.w * cells.h {
		if terrain.Wall(game.Point{Row: cells.y + i/cells.w, Col: cells.x + i%cells.w}) {
			return true
		}
	}
	return false
}
