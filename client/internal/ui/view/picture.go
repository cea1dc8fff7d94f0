package view

import (
	"slices"
	"sync"

	"netsnake/client/internal/term/screen"
	"netsnake/game"
)

// A rect is a rectangle of pixels, or of cells.
type rect struct{ x, y, w, h int }

func (r rect) right() int  { return r.x + r.w }
func (r rect) bottom() int { return r.y + r.h }

func (r rect) holds(x, y int) bool { return x >= r.x && x < r.right() && y >= r.y && y < r.bottom() }

// back moves r against a direction.
func (r rect) back(d game.Direction, pixels int) rect {
	step := game.Point{}.Step(d)
	return rect{r.x - pixels*step.Col, r.y - pixels*step.Row, r.w, r.h}
}

// A picture is a rectangle of pixels with characters over them, two pixels to a character.
type picture struct {
	rect        // its height is even
	clip   rect // the part that may be drawn on
	pixels []screen.Color
	chars  []letter
	line   []screen.Cell // a buffer for show
}

// A letter is a character of ASCII with no background, or none if char is 0.
type letter struct {
	char byte
	bold bool
	fg   screen.Color
}

// sparePictures saves each frame ten kilobytes of garbage, which counts where a process draws for hundreds of players.
var sparePictures = sync.Pool{New: func() any { return new(picture) }}

// newPicture returns a picture that should be released.
func newPicture(r rect, background screen.Color) *picture {
	r.h += r.h & 1
	p := sparePictures.Get().(*picture)
	*p = picture{rect: r, clip: r, pixels: resized(p.pixels, r.w*r.h), chars: resized(p.chars, r.w*r.h/2), line: resized(p.line, r.w)}
	p.fill(r, background)
	return p
}

func (p *picture) release() { sparePictures.Put(p) }

// resized returns a buffer of n values, which may be left from earlier use.
func resized[T screen.Color | letter | screen.Cell](buffer []T, n int) []T {
	return slices.Grow(buffer[:0], n)[:n]
}

// fill also rubs out the characters that it touches.
func (p *picture) fill(r rect, color screen.Color) {
	left, right := max(r.x, p.clip.x)-p.x, min(r.right(), p.clip.right())-p.x
	top, bottom := max(r.y, p.clip.y)-p.y, min(r.bottom(), p.clip.bottom())-p.y
	if left >= right || top >= bottom {
		return
	}
	first := p.pixels[top*p.w:][left:right]
	for x := range first {
		first[x] = color
	}
	for y := top; y < bottom; y++ {
		copy(p.pixels[y*p.w+left:], first)
		clear(p.chars[y/2*p.w:][left:right])
	}
}

// write puts ASCII text on the line that has pixel y.
func (p *picture) write(x, y int, text string, style screen.Style) {
	for i, char := range text {
		if p.clip.holds(x+i, y) {
			p.chars[(y-p.y)/2*p.w+x+i-p.x] = letter{byte(char), style.Bold, style.Fg}
		}
	}
}

// cover repeats ASCII text over r.
func (p *picture) cover(r rect, text string, style screen.Style) {
	for y := r.y; y < r.bottom(); y++ {
		for x := range r.w {
			p.write(r.x+x, y, text[x%len(text):][:1], style)
		}
	}
}

// show draws p from a column and a line. A character is left out where its two pixels differ.
func (c Canvas) show(p *picture, left, top int, dense bool) {
	cells := p.line
	for line := range p.h / 2 {
		uppers, lowers := p.pixels[2*line*p.w:][:p.w], p.pixels[(2*line+1)*p.w:][:p.w]
		for x, l := range p.chars[line*p.w:][:p.w] {
			var cell screen.Cell
			switch upper, lower := uppers[x], lowers[x]; {
			case upper == lower && l.char > ' ':
				cell = screen.Cell{Char: rune(l.char), Style: screen.Style{Fg: l.fg, Bg: upper, Bold: l.bold}}
			case upper == lower:
				cell = screen.Cell{Char: ' ', Style: screen.Style{Fg: c.theme.text, Bg: upper}}
			case !dense && c.theme.isGround(upper) && !c.theme.isGround(lower): // a font's gap round the block then shows the ground
				cell = screen.Cell{Char: '▄', Style: screen.Style{Fg: lower, Bg: upper}}
			default:
				cell = screen.Cell{Char: '▀', Style: screen.Style{Fg: upper, Bg: lower}}
			}
			cells[x] = cell
		}
		c.PutLine(left, top+line, cells)
	}
}

func (t *theme) isGround(c screen.Color) bool {
	return c == t.page || c == t.field[0] || c == t.field[1]
}
