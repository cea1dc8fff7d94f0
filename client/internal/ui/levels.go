package ui

import (
	"slices"
	"time"

	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/game/level"
	"netsnake/wire"
)

// levelsPerJump is how far left and right move in the list.
const levelsPerJump = 10

// A levelsPage lists the daily challenge, the campaign, and the player's own levels.
type levelsPage struct {
	basePage
	folder saved.LevelListing
	daily  *level.Level
	cursor cursor
}

// A levelsItem is one line of the list.
type levelsItem struct {
	kind   levelsItemKind
	number int // in the campaign, from 1
	saved.LevelFile
}

type levelsItemKind uint8

const (
	dailyItem levelsItemKind = iota
	campaignItem
	folderItem
	fileItem
)

// newLevelsPage opens at the first level that has yet to be won.
func newLevelsPage(s *shell) *levelsPage {
	p := &levelsPage{basePage: basePage{s}}
	p.cursor = cursor(1 + slices.IndexFunc(level.Campaign(), func(l *level.Level) bool { return s.prefs.state.Stars[l.Name] <= 0 }))
	if s.setup.OwnLevels != nil {
		p.folder = s.setup.OwnLevels()
	}
	p.tick()
	return p
}

func (p *levelsPage) items() []levelsItem {
	items := []levelsItem{{kind: dailyItem, LevelFile: saved.LevelFile{Level: p.daily}}}
	for i, l := range level.Campaign() {
		items = append(items, levelsItem{campaignItem, i + 1, saved.LevelFile{Level: l}})
	}
	if p.setup.OwnLevels != nil {
		items = append(items, levelsItem{kind: folderItem})
	}
	for _, file := range p.folder.Files {
		items = append(items, levelsItem{kind: fileItem, LevelFile: file})
	}
	return items
}

// utcDate returns the name of the daily challenge at t.
func utcDate(t time.Time) string { return t.UTC().Format(time.DateOnly) }

func (p *levelsPage) tick() {
	if p.daily == nil || p.daily.Name != utcDate(p.now) {
		p.daily, _ = level.Daily(p.now)
	}
}

func (p *levelsPage) status() status {
	const day = 24 * time.Hour
	return status{deadlines: []time.Time{p.now.Truncate(day).Add(day)}}
}

func (p *levelsPage) press(k key.Key) {
	items := p.items()
	p.cursor.move(k, len(items))
	p.cursor = cursor(min(max(int(p.cursor)+levelsPerJump*horizontalStep(k), 0), len(items)-1))
	switch item := items[p.cursor]; {
	case k == key.Escape:
		p.show(p.menu)
	case !isConfirm(k):
	case item.kind == dailyItem:
		p.startGame(p.soloGame(wire.Daily))
	case item.Level == nil: // the folder, or a file that may have been mended since
		p.folder = p.setup.OwnLevels()
		p.cursor = min(p.cursor, cursor(len(p.items())-1))
	default:
		setup := p.soloGame(wire.Solo)
		setup.request = setup.request.OnLevel(item.Level)
		p.startGame(setup)
	}
}

func (p *levelsPage) soloGame(mode wire.Mode) gameSetup {
	setup := p.gameHere(p)
	setup.request.Mode, setup.request.Room = mode, ""
	return setup
}

// moveTo selects a level of the campaign.
func (p *levelsPage) moveTo(l *level.Level) {
	p.cursor = cursor(1 + slices.Index(level.Campaign(), l))
}
