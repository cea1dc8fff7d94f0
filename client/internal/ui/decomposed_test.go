package ui

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/game/level"
	"netsnake/wire"
)

func TestDecomposedTextShowsAsItsLetters(t *testing.T) {
	const composed = "한글정원산책길"
	decomposed := norm.NFD.String(composed) // which is too long for a name
	inFolder := func(listing saved.LevelListing, script string) *rig {
		return newRig(Setup{OwnLevels: func() saved.LevelListing { return listing }}, saved.Report{}).do(toLevels + "Left " + script)
	}
	const toName = "Down Down Down Down Enter Up Up Enter 2s "
	for source, scene := range map[string]func() *rig{
		"a level's file name": func() *rig {
			l, err := level.Parse(decomposed+".nsnake", strings.NewReader(yardMap))
			return inFolder(saved.LevelListing{Files: []saved.LevelFile{{Level: l, Err: err}}}, "Up")
		},
		"a faulty file's name": func() *rig {
			return inFolder(saved.LevelListing{Files: []saved.LevelFile{{Name: decomposed, Err: errors.New("it is torn")}}}, "Up")
		},
		"the folder's path": func() *rig { return inFolder(saved.LevelListing{Path: "/home/" + decomposed}, "Up") },
		"typing":            func() *rig { return fresh().do(toName + decomposed) },
		"pasting": func() *rig {
			r := fresh().do(toName)
			for _, char := range decomposed {
				r.Paste(key.Key(char))
			}
			return r
		},
		"the saved name": func() *rig {
			return newRig(Setup{}, saved.Report{State: saved.State{Options: saved.Options{Name: decomposed}}}).do("Down Down Down Down Enter")
		},
		"a server's roster": func() *rig {
			return asking(play.Request{}).seat(wire.Duel, "", 0, wire.Roster{Players: []wire.Player{ann, {Snake: 1, Name: decomposed}}})
		},
		"a server's goodbye": func() *rig { return fresh().do("Enter solo >").hear(wire.Goodbye{Text: decomposed}).end(nil) },
	} {
		r := scene()
		r.screen.Traits = koreanTerminal
		if got := r.text(); !strings.Contains(got, composed) {
			t.Errorf("from %s:\n%s", source, got)
		}
	}
}

const yardMap = `start
##########
#  @     #
#        #
#        #
#        #
##########
end`
