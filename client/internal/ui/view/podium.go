package view

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/screen"
)

// The heights of a podium: the least, and that from which its writing is large.
const (
	SmallPodium = 8
	LargePodium = 21
)

// Podium fills the canvas with the first three on their steps, under confetti.
func (c Canvas) Podium(s *model.Series) {
	width, most, rise := min((c.Width-4)/3, 20), Small, 1
	if c.Height >= LargePodium {
		width, most, rise = min((c.Width-4)/3, 44), Medium, 3
	}
	if width < 1 {
		return
	}
	c.confetti()
	left := (c.Width - 3*width - 2) / 2
	for column, i := range []int{1, 0, 2} {
		if i < len(s.People) {
			c.Region(left+column*(width+1), i*rise, width, c.Height, func(step Canvas) { step.podiumStep(s, i, most) })
		}
	}
}

// podiumStep fills the canvas with a name, a snake, and the step that it lies on.
func (c Canvas) podiumStep(s *model.Series, i int, most TextSize) {
	p, medal := s.People[i], screen.Style{Fg: medals[i], Bg: c.style(Plain).Bg, Bold: true}
	center := func(y int, text string, most TextSize, style screen.Style) {
		text = Shorten(text, c.Width)
		size := c.BannerSize(text, c.Width, most)
		c.banner(max((c.Width-bannerWidth(text, size))/2, 0), y+int(most-size)/2, text, size, style)
	}
	nameStyle := medal
	if p.Team > 0 {
		nameStyle.Fg = c.theme.inkOf(p.Team - 1)
	}
	if p.You && most == Small {
		nameStyle = c.style(Selected)
	}
	center(0, c.NameOf(p.Name, p.Bot), most, nameStyle)

	y := int(most)
	snake := strings.Repeat("▄", max(c.Width*(3-i)/5, 1))
	x, skin := (c.Width-screen.Width(snake)-2)/2, c.style(Accent).Fg
	if p.Team > 0 {
		skin = coatOf(p.Team - 1).head
	}
	c.Text(x, y, snake, screen.Style{Fg: skin, Bg: medal.Bg})
	face := screen.Style{Fg: screen.Color{Index: 16, Basic: screen.Black}, Bg: medals[i]}
	c.Text(x+screen.Width(snake), y, ":>", screen.Style{Fg: face.Fg, Bg: skin})

	for line := y + 1; line < c.Height; line++ {
		row := strings.Repeat(" ", c.Width)
		if c.Depth == screen.NoColor && c.Width >= 2 {
			row = "│" + row[2:] + "│"
			if line == y+1 {
				row = "┌" + strings.Repeat("─", c.Width-2) + "┐"
			}
		}
		c.Text(0, line, row, face)
	}
	digit := Small
	if most > Small {
		digit = Large
	}
	center(y+2, strconv.Itoa(i+1), digit, face)
	center(y+2+int(digit)+int(most)/3, c.T("%d points", p.Points), most, face)
}

// confetti falls in the same places every time, so that it costs a terminal nothing once it is drawn.
func (c Canvas) confetti() {
	dice := rand.New(rand.NewPCG(1, 2))
	colors := append([]screen.Color{c.style(Accent).Fg, c.style(Alert).Fg}, medals[:]...)
	for range c.Width * c.Height / 24 {
		style := screen.Style{Fg: colors[dice.IntN(len(colors))], Bg: c.style(Plain).Bg}
		c.Text(dice.IntN(c.Width), dice.IntN(c.Height), []string{"*", "·", "+", "·"}[dice.IntN(4)], style)
	}
}
