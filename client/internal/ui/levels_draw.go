package ui

import (
	"fmt"
	"slices"
	"strconv"

	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/game/level"
)

const (
	levelNameWidth = 18
	levelListWidth = levelNameWidth + 8 // with the cursor's marks and the stars

	// On a narrower screen there is no preview, and the text goes beneath the list.
	widthWithPreview = levelListWidth + 34

	// The page grows no larger than this, which shows the default board at full size.
	levelsMaxWidth, levelsMaxHeight = levelListWidth + 4 + 80, 34

	// levelTextLines is kept clear beneath a preview, so that it stays still as the cursor moves.
	levelTextLines = 7
)

func (p *levelsPage) draw(c view.Canvas) *footer {
	items := p.items()
	item := items[p.cursor]
	width, height := min(c.Width-2, levelsMaxWidth), min(c.Height-1, levelsMaxHeight)
	left, top := (c.Width-width)/2, (c.Height-1-height)/2
	c.Center(top, c.Say(view.Accent, "Levels").Then(view.Plain, "   ").Then(view.Dim, p.starCount()))
	top, height = top+1, height-1
	if height > 14 {
		top, height = top+1, height-2
	}

	if c.Width < widthWithPreview {
		about := view.WrapInto(view.Size{Width: c.Width, Height: height / 2}, p.describe(item))
		p.drawList(c, items, max((c.Width-levelListWidth)/2, 0), top, height-height/2)
		for i, line := range about {
			c.Center(top+height-height/2+i, line)
		}
	} else {
		p.drawList(c, items, left, top, height)
		p.drawDetails(c, item, left+levelListWidth+2, top, view.Size{Width: width - levelListWidth - 2, Height: height})
	}
	if item.Level == nil {
		return bottomFooter(c, "Enter", "read the folder again", "arrows", "move", "Esc", "back")
	}
	return bottomFooter(c, "Enter", "play", "arrows", "move", "Esc", "back", p.prefs.label(key.Quit), "quit")
}

func (p *levelsPage) starCount() string {
	stars := 0
	for _, l := range level.Campaign() {
		stars += min(max(p.prefs.state.Stars[l.Name], 0), level.MaxStars)
	}
	return p.prefs.T("%d of %d stars", stars, level.MaxStars*len(level.Campaign()))
}

func (p *levelsPage) drawList(c view.Canvas, items []levelsItem, left, top, height int) {
	count := min(len(items), max(height, 1))
	first := max(min(int(p.cursor)-count/2, len(items)-count), 0)
	for i := first; i < first+count; i++ {
		label, mark := p.label(items[i])
		line := slices.Concat(p.cursor.line(i, levelNameWidth, label), view.Text(view.Plain, " "), mark)
		if i == first+count-1 && i < len(items)-1 && i != int(p.cursor) {
			line = view.Text(view.Dim, "      "+c.T("%d more", len(items)-i))
		}
		c.Write(left, top+i-first, line)
	}
}

// label returns an item's name in the list, and what goes beside that.
func (p *levelsPage) label(item levelsItem) (string, view.Line) {
	switch {
	case item.kind == dailyItem:
		return p.prefs.T("Daily challenge"), nil
	case item.kind == campaignItem:
		return fmt.Sprintf("%2d %s", item.number, p.prefs.Level(item.Level.Name)), view.Stars(p.prefs.state.Stars[item.Level.Name])
	case item.kind == folderItem:
		return p.prefs.T("Your own levels"), nil
	case item.Err != nil:
		return "   " + item.Name, view.Text(view.Alert, "!")
	}
	return "   " + item.Level.Name, nil
}

func (p *levelsPage) drawDetails(c view.Canvas, item levelsItem, left, top int, room view.Size) {
	about := p.describe(item)
	textTop := (room.Height - len(view.WrapInto(room, about))) / 2
	if item.Level != nil {
		textTop = max(room.Height-levelTextLines, 0)
		c.Preview(item.Level.Terrain, left, top, view.Size{Width: room.Width, Height: max(textTop-1, 0)})
	}
	for i, line := range view.WrapInto(view.Size{Width: room.Width, Height: room.Height - textTop}, about) {
		c.Write(left+max((room.Width-line.Width())/2, 0), top+textTop+i, line)
	}
}

// describe returns what is said about an item, the most needed first.
func (p *levelsPage) describe(item levelsItem) []view.Line {
	t, state := p.prefs.Translator, &p.prefs.state
	switch {
	case item.kind == dailyItem:
		today := p.daily.Name
		return []view.Line{
			t.Say(view.Strong, "The challenge of %s", today),
			view.Stats(t.T("Today's best"), strconv.Itoa(state.Daily.ScoreOn(today)), t.T("Streak"), strconv.Itoa(state.Daily.StreakOn(today)), t.T("Longest"), strconv.Itoa(state.Daily.Longest)),
			t.Say(view.Dim, "Everybody has the same walls and food."),
			t.Say(view.Dim, "A new one comes at midnight UTC."),
		}
	case item.kind == folderItem:
		lines := []view.Line{t.Say(view.Plain, "Put files that end in .nsnake in this folder:"), view.Text(view.Strong, p.folder.Path)}
		if err := p.folder.Err; err != nil {
			lines = slices.Insert(lines, 0, view.Text(view.Alert, capitalize(t.Explain(err))))
		}
		return lines
	case item.Err != nil:
		return []view.Line{view.Text(view.Alert, t.Explain(item.Err))}
	}
	return describeLevel(t, item, state)
}

func describeLevel(t view.Translator, item levelsItem, state *saved.State) []view.Line {
	l := item.Level
	rows, cols := l.Terrain.Size()
	facts := []string{t.T("Size"), fmt.Sprintf("%dx%d", rows, cols)}
	if l.Goal > 0 {
		facts = []string{t.T("Meals to win"), strconv.Itoa(l.Goal)}
	}
	lines := []view.Line{view.Text(view.Strong, l.Name), view.Stats(append(facts, t.T("Best"), strconv.Itoa(state.BestAtAnySpeed(levelKind(l))))...)}
	comment := l.Comment
	if item.kind == campaignItem {
		lines[0], comment = view.Text(view.Strong, t.Level(l.Name)), t.T(text.Message(l.Comment))
		lines = append(lines, view.Stats(t.T("Two stars"), strconv.Itoa(l.ScoreFor(2)), t.T("Three stars"), strconv.Itoa(l.ScoreFor(3))))
	}
	if l.Author != "" {
		lines = append(lines, view.Stats(t.T("Author"), l.Author).Shorten(widthWithPreview-levelListWidth))
	}
	return append(lines, view.Text(view.Dim, comment))
}
