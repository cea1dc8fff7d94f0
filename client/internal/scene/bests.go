package scene

import (
	"cmp"
	"fmt"

	"netsnake/client/internal/saved"
	"netsnake/client/internal/screen"
	"netsnake/client/internal/view"
)

// widthWithDate is the least width at which a table of scores shows their dates.
const widthWithDate = 40

// newBestsPage returns the page that lists the player's own best scores.
func newBestsPage(nav navigator, back page, state *saved.State) page {
	content := func(width int) (view.Line, []view.Line) { return bestsContent(state, width) }
	return &listPage{nav: nav, back: back, title: "Best scores", content: content}
}

func bestsContent(state *saved.State, width int) (heading view.Line, rows []view.Line) {
	boardWidth := 7
	for _, b := range state.Bests { // a level's name may have whatever room is spare
		boardWidth = max(boardWidth, min(screen.Width(b.Level), 7+width-widthWithDate))
	}
	columns := func(mode, speed, board, date string) string {
		text := fmt.Sprintf("  %-5.5s %-7.7s ", mode, speed) + view.Fit(board, boardWidth)
		if width >= widthWithDate {
			text += fmt.Sprintf(" %-10.10s", date)
		}
		return text
	}
	for _, b := range state.Ranked() {
		board := "any"
		if b.Rows > 0 {
			board = fmt.Sprintf("%dx%d", b.Rows, b.Cols)
		}
		kind := columns(string(b.Mode), b.Speed, cmp.Or(b.Level, board), b.Date)
		rows = append(rows, view.Text(view.Accent, fmt.Sprintf("%5d", b.Score)).Then(view.Plain, kind))
	}
	if rows == nil {
		return view.Text(view.Dim, "No scores yet. Eat something!"), nil
	}
	return view.Text(view.Dim, "Score"+columns("Mode", "Speed", "Board", "Date")), rows
}
