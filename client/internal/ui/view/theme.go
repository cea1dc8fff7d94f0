package view

import (
	"slices"

	"netsnake/client/internal/term/screen"
)

// A theme is a set of colours.
type theme struct {
	name string

	page, text, dim, accent, alert screen.Color
	field                          [2]screen.Color // the board is chequered
	wall, food, head, eyes, meal   screen.Color
	bonus                          screen.Color
	faint                          screen.Color    // the edge of a view
	crowd                          [4]screen.Color // on a minimap, from no snakes to the most
	light                          bool            // its page is white

	// Among rivals, the player's snake is the only one with bands, and its head is the only white or black one.
	band, crown screen.Color
	body        []screen.Color // repeats along the snake
}

func color(index uint8, basic screen.Basic) screen.Color {
	return screen.Color{Index: index, Basic: basic}
}

// shades returns colours there and back again. With 16 colours they are all one
// dull basic colour, but for a bright stripe.
func shades(basic screen.Basic, indices ...uint8) (colors []screen.Color) {
	for _, index := range indices {
		colors = append(colors, color(index, basic))
	}
	colors[0].Basic += screen.Gray - screen.Black
	for i := len(indices) - 2; i > 0; i-- {
		colors = append(colors, colors[i])
	}
	return colors
}

// A coat is the colours of a rival.
type coat struct{ body, head screen.Color }

// coats are the same in every theme, so that people at different screens can speak of "the purple one".
// They are duller than the player's snake.
var coats = [...]coat{
	{color(136, screen.Yellow), color(220, screen.BrightYellow)},   // gold
	{color(98, screen.Blue), color(141, screen.BrightBlue)},        // purple
	{color(168, screen.Magenta), color(211, screen.BrightMagenta)}, // pink
	{color(30, screen.Cyan), color(44, screen.BrightCyan)},         // teal
	{color(131, screen.Red), color(174, screen.BrightRed)},         // brick
	{color(67, screen.Gray), color(111, screen.BrightBlue)},        // slate
	{color(100, screen.Green), color(148, screen.BrightGreen)},     // olive
	{color(127, screen.Magenta), color(207, screen.BrightMagenta)}, // magenta
	{color(137, screen.Yellow), color(180, screen.BrightYellow)},   // sand
	{color(61, screen.Blue), color(105, screen.BrightBlue)},        // indigo
	{color(65, screen.Cyan), color(115, screen.BrightCyan)},        // sage
}

func coatOf(snake int) coat { return coats[snake%len(coats)] }

// dark returns a theme on a black page, with the colours that change sets.
func dark(name string, change func(*theme)) theme {
	t := theme{
		name: name,
		page: color(232, screen.Black), text: color(253, screen.Silver), dim: color(245, screen.Gray), alert: color(203, screen.BrightRed),
		field: [2]screen.Color{color(234, screen.Black), color(235, screen.Black)},
		faint: color(238, screen.Gray), bonus: color(207, screen.BrightMagenta),
		crowd: [4]screen.Color{color(234, screen.Black), color(236, screen.Blue), color(238, screen.Blue), color(241, screen.Gray)},
		eyes:  color(16, screen.Black), crown: color(231, screen.White),
	}
	change(&t)
	return t
}

var themes = []theme{
	dark("meadow", func(t *theme) {
		t.band = color(191, screen.BrightYellow)
		t.accent, t.wall, t.food = color(155, screen.BrightGreen), color(240, screen.Gray), color(197, screen.BrightRed)
		t.head, t.meal, t.body = color(191, screen.BrightYellow), color(149, screen.Yellow), shades(screen.Green, 77, 41, 35, 29)
	}),
	dark("ocean", func(t *theme) {
		t.band = color(123, screen.BrightCyan)
		t.accent, t.wall, t.food = color(87, screen.BrightCyan), color(24, screen.Blue), color(214, screen.BrightYellow)
		t.head, t.meal, t.body = color(159, screen.White), color(116, screen.BrightBlue), shades(screen.Cyan, 45, 39, 33, 27)
	}),
	dark("ember", func(t *theme) {
		t.band = color(227, screen.BrightYellow)
		t.accent, t.wall, t.food = color(214, screen.BrightYellow), color(95, screen.Gray), color(84, screen.BrightGreen)
		t.head, t.meal, t.body = color(228, screen.BrightYellow), color(222, screen.Yellow), shades(screen.Red, 214, 208, 202, 166)
	}),
	dark("rainbow", func(t *theme) {
		t.band, t.bonus = color(229, screen.BrightYellow), color(226, screen.BrightYellow)
		t.accent, t.wall, t.food = color(213, screen.BrightMagenta), color(61, screen.Gray), color(196, screen.BrightRed)
		t.head, t.meal = color(231, screen.White), color(252, screen.Silver)
		t.body = []screen.Color{
			color(204, screen.Red), color(209, screen.Red), color(215, screen.Yellow), color(221, screen.Yellow),
			color(149, screen.Green), color(78, screen.Green), color(43, screen.Cyan), color(39, screen.Cyan),
			color(69, screen.BrightBlue), color(99, screen.BrightBlue), color(135, screen.Magenta), color(169, screen.Magenta),
		}
	}),
	{
		name: "paper",
		page: color(231, screen.White), text: color(235, screen.Black), dim: color(243, screen.Gray), alert: color(160, screen.Red),
		field:  [2]screen.Color{color(255, screen.White), color(254, screen.White)},
		accent: color(26, screen.Blue), wall: color(247, screen.Gray), food: color(160, screen.BrightRed),
		band: color(45, screen.BrightCyan), crown: color(16, screen.Black), faint: color(251, screen.Gray), light: true, bonus: color(28, screen.Green),
		crowd: [4]screen.Color{color(254, screen.Silver), color(253, screen.Silver), color(251, screen.Gray), color(248, screen.Gray)},
		head:  color(17, screen.Black), eyes: color(231, screen.White), meal: color(97, screen.Magenta), body: shades(screen.Blue, 68, 32, 26, 25),
	},
}

// Themes returns the names of the themes, the default first.
func Themes() (names []string) {
	for _, t := range themes {
		names = append(names, t.name)
	}
	return names
}

// themeNamed falls back on the default.
func themeNamed(name string) *theme {
	return &themes[max(slices.IndexFunc(themes, func(t theme) bool { return t.name == name }), 0)]
}

// shade returns the body's colour at a place along the snake.
func (t *theme) shade(place int) screen.Color {
	n := len(t.body)
	return t.body[(place%n+n)%n]
}
