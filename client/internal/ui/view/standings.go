package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/wire"
)

// The widths of a column of standings: the least, that which has room for words, and the most.
const narrowColumn, wordyColumn, widestColumn = 18, 36, 72

const columnGap, widestTable = 2, 112

// medals are gold, silver and bronze, in shades that show on a dark page and on a light one.
var medals = [3]screen.Color{
	{Index: 220, Basic: screen.BrightYellow}, {Index: 248, Basic: screen.Silver}, {Index: 173, Basic: screen.Yellow},
}

// placeStyle returns the style for whoever is at index i of the standings.
func (c Canvas) placeStyle(s *model.Series, i int) screen.Style {
	style := c.style(Plain)
	if i < len(medals) && s.People[i].Points > 0 {
		style.Fg = medals[i]
	}
	return style
}

// Standings fills the canvas with the people from index first on, in as many columns as
// that takes. If some must be left out, the player is not among them.
func (c Canvas) Standings(s *model.Series, first int) {
	count := len(s.People) - first
	if count <= 0 || c.Height == 0 {
		return
	}
	columns := min((count+c.Height-1)/c.Height, max((c.Width+columnGap)/(narrowColumn+columnGap), 1))
	if c.Width >= widestTable && count > 12 {
		columns = max(columns, 2)
	}
	rows := min((count+columns-1)/columns, c.Height)
	width := min((c.Width+columnGap)/columns-columnGap, widestColumn, max(widestTable/columns, wordyColumn))
	left, shown := (c.Width+columnGap-columns*(width+columnGap))/2, count
	if count > rows*columns {
		shown = rows*columns - 1
		c.Write(left+(columns-1)*(width+columnGap), rows-1, Text(Dim, "   "+c.T("and %d more", count-shown)))
	}
	_, place := s.Own()
	for n := range shown {
		i := first + n
		if n == shown-1 {
			i = max(i, place-1)
		}
		c.standing(left+n/rows*(width+columnGap), n%rows, width, s, i)
	}
}

// standing writes one person's line: place, name, points, and what they are doing.
func (c Canvas) standing(x, y, width int, s *model.Series, i int) {
	p, top := s.People[i], s.People[0].Points
	word, mark, role := activity(s, p)
	tail := Text(Strong, fmt.Sprintf(" %*d", len(strconv.Itoa(top)), p.Points))
	if top == 0 { // a column of zeros says nothing
		tail = nil
	}
	if width < wordyColumn {
		tail = tail.Then(role, " "+mark)
	} else {
		gained := ""
		if p.Gained > 0 && s.BetweenRounds() {
			gained = fmt.Sprint("+", p.Gained)
		}
		if s.HasTeams() && s.Stage == wire.Podium && s.Teams[0] > 0 { // s is one team's, and this is the member's share
			gained = fmt.Sprint(min(100*p.Points/s.Teams[0], 100), "%")
		}
		tail = tail.Then(Dim, " "+Fit(gained, 5)).Then(role, Fit(mark+" "+c.T(word), 8))
	}
	place := fmt.Sprintf("%*d ", len(strconv.Itoa(len(s.People))), i+1)
	room := max(width-len(place)-tail.Width(), 0)
	p.Name = c.NameOf(p.Name, p.Bot)
	name, nameRole := Fit(p.Name, min(room, wire.MaxName+1)), Plain
	switch {
	case p.You:
		nameRole = Selected
		if c.Depth == screen.NoColor {
			name = Fit("»"+p.Name, screen.Width(name))
		}
	case p.Away:
		nameRole = Dim
	}
	c.Text(x, y, place, c.placeStyle(s, i))
	c.Write(x+len(place), y, Text(nameRole, name))
	if bar := room - screen.Width(name) - 1; bar >= 6 && p.Points > 0 {
		style := c.placeStyle(s, i)
		if i >= len(medals) {
			style = c.style(Dim)
		}
		c.Text(x+len(place)+screen.Width(name)+1, y, strings.Repeat("─", min(max(bar*p.Points/max(top, 1), 1), bar)), style)
	}
	c.Write(x+width-tail.Width(), y, tail)
}

// activity says what somebody is doing, in a word and in one character.
func activity(s *model.Series, p wire.Standing) (word text.Message, mark string, role Role) {
	switch {
	case p.Away:
		return "left (the room)", "-", Dim
	case s.BetweenRounds() && p.Ready:
		return "ready", "*", Accent
	case s.BetweenRounds() && p.Host:
		return "host", " ", Dim
	case s.BetweenRounds():
	case p.Playing:
		return "plays", ">", Accent
	case p.Ready:
		return "ready", "*", Dim
	}
	return "", " ", Plain
}

// LeaderLines is the height that each person takes in Leaders.
const LeaderLines = int(Medium) + 1

// Leaders writes the first n people large enough to read across a room, and returns the line after them.
func (c Canvas) Leaders(s *model.Series, n int) (y int) {
	width := min(c.Width, widestColumn+narrowColumn)
	left := (c.Width - width) / 2
	for i, p := range s.People[:n] {
		style, points := c.placeStyle(s, i), strconv.Itoa(p.Points)
		size := c.BannerSize(points, width, Medium)
		room := width - bannerWidth(points, size) - 6
		c.Text(left, y+1, strconv.Itoa(i+1), c.style(Dim))
		c.banner(left+width-bannerWidth(points, size), y, points, size, style)
		p.Name = c.NameOf(p.Name, p.Bot)
		name := p.Name
		for name != "" && c.BannerSize(p.Name, 1000, Medium) == Medium && bannerWidth(name, Medium) > room {
			name = Shorten(p.Name, screen.Width(name)-1)
		}
		size = c.BannerSize(name, room, Medium)
		c.banner(left+3, y+int(Medium-size)/2, name, size, style)
		y += LeaderLines
	}
	return y
}

// NextUp returns the names of the first n in the queue for a seat.
func (t Translator) NextUp(s *model.Series, n int) (names []string) {
	queue := slices.DeleteFunc(slices.Clone(s.People), func(p wire.Standing) bool { return p.Queue == 0 })
	slices.SortFunc(queue, func(a, b wire.Standing) int { return a.Queue - b.Queue })
	for _, p := range queue[:min(n, len(queue))] {
		names = append(names, t.NameOf(p.Name, p.Bot))
	}
	return names
}
