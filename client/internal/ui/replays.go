package ui

import (
	"strconv"
	"strings"
	"time"

	"netsnake/client/internal/play"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// A replaysPage lists the recordings that are kept.
type replaysPage struct {
	basePage
	list    []replay.Listed
	listed  bool
	err     error
	cursor  cursor
	opening bool // Enter has been pressed, and Esc has not
	loading bool // the store has yet to answer that
}

func newReplaysPage(s *shell) *replaysPage {
	p := &replaysPage{basePage: basePage{s}}
	s.host.ListReplays(func(list []replay.Listed, err error) { p.list, p.listed, p.err = list, true, err })
	return p
}

func (p *replaysPage) press(k key.Key) {
	switch {
	case k == key.Escape:
		p.opening = false
		p.show(p.menu)
	case len(p.list) == 0 || p.loading:
	case isConfirm(k):
		p.open(p.list[p.cursor].Name)
	default:
		p.cursor.move(k, len(p.list))
	}
}

func (p *replaysPage) open(name string) {
	p.opening, p.loading = true, true
	p.host.OpenReplay(name, func(r *play.Replay, err error) {
		p.loading = false
		switch {
		case !p.opening:
		case err != nil:
			p.notify("This replay cannot be played: %v.", err)
		default:
			viewer := newViewerPage(p.shell, r, p)
			if replay.IsBest(name) { // it ends with the life that set the record
				viewer.seekLastLife()
			}
			p.show(viewer)
		}
	})
}

func (p *replaysPage) draw(c view.Canvas) *footer {
	var instead view.Line
	switch {
	case p.err != nil:
		instead = c.Say(view.Alert, "The replays cannot be listed: %v.", p.err)
	case !p.listed:
		instead = c.Say(view.Dim, "Looking for replays...")
	case len(p.list) == 0:
		instead = c.Say(view.Dim, "Your last game and your best ones will be here.")
	}
	if instead != nil {
		drawPanel(c, "Replays", []view.Line{nil, instead, nil})
		return bottomFooter(c, "Esc", "back")
	}

	width := rowWidth(c)
	var rows []view.Line
	for i, item := range p.list {
		rows = append(rows, p.cursor.line(i, width, p.row(item, width)))
	}
	heading := view.Text(view.Dim, "   "+view.Fit(replayColumns(width, "", c.T("Game"), c.T("Score"), c.T("Time"), c.T("Date")), width)+" ")
	drawPanel(c, "Replays", scrollBetween(c, []view.Line{nil, heading}, rows, []view.Line{nil}, int(p.cursor)))
	if p.loading {
		return &footer{c.Height - 1, c.Say(view.Dim, "Opening the replay...")}
	}
	return bottomFooter(c, "Enter", "watch (a replay)", "Esc", "back")
}

func (p *replaysPage) row(item replay.Listed, width int) string {
	t := p.prefs.Translator
	kind, game := t.T("File"), model.Clean(item.Name)
	switch {
	case item.Name == replay.Last:
		kind, game = t.T("Last"), describeRecorded(t, item.Info)
	case item.Name == replay.Watched:
		kind, game = t.T("Seen"), describeRecorded(t, item.Info)
	case strings.HasPrefix(item.Name, replay.DailyBest):
		kind, game = t.T("Daily"), item.Level
	case replay.IsBest(item.Name):
		kind, game = t.T("Best (replay)"), describeRecorded(t, item.Info)
	}
	if item.Err != nil {
		return replayColumns(width, kind, model.Clean(item.Name), "?", "?", t.T("unreadable"))
	}
	score, length := strconv.Itoa(item.Score), formatClock(time.Duration(item.Seconds)*time.Second)
	if item.Watched {
		score, length = "-", "-"
	}
	return replayColumns(width, kind, game, score, length, item.Date.In(p.now.Location()).Format(time.DateOnly))
}

// describeRecorded names the kind of game that was recorded.
func describeRecorded(t view.Translator, info replay.Info) string {
	mode, speed := t.T(text.Message(info.Mode)), t.T(text.Message(info.Speed))
	switch {
	case info.Mode == wire.Daily, info.Mode.Shared() && info.Level == "":
		return mode
	case info.Mode.Shared():
		return t.Level(info.Level) + ", " + mode
	case info.Level != "":
		return t.Level(info.Level) + ", " + speed
	}
	return mode + ", " + speed
}

// replayColumns leaves out the date, and then the time, where room is short.
func replayColumns(width int, kind, game, score, length, date string) string {
	const kindWidth, leastGameWidth = 6, 12
	figures := view.PadLeft(score, 6)
	for _, more := range []string{view.PadLeft(length, 7), "  " + view.Fit(date, 10)} {
		if kindWidth+leastGameWidth+screen.Width(figures+more) > width {
			break
		}
		figures += more
	}
	return view.Fit(kind, kindWidth) + view.Fit(game, width-kindWidth-screen.Width(figures)) + figures
}
