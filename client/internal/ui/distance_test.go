package ui

import (
	"maps"
	"testing"
	"time"

	"netsnake/client/internal/term/screen"
	"netsnake/game"
)

// farDuel is one that ann plays ahead of the server's news.
func farDuel() *stream {
	s := liveDuel(ann.Snake).farAway(200 * time.Millisecond)
	s.game.SetLag(ann.Snake, 2)
	return s.tick(4)
}

// cutOff has 보라 cross ann's path, on a cell that ann has yet to see taken.
func cutOff() *stream {
	s := farDuel()
	for s.game.Snake(bora.Snake).Head.Col-s.game.Snake(ann.Snake).Head.Col > rowsApart(s.game)+2 {
		s.tick(1)
	}
	own, rival := s.game.Snake(ann.Snake).Head, s.game.Snake(bora.Snake).Head
	s.game.Turn(bora.Snake, game.Point{Row: rival.Row}.Towards(game.Point{Row: rival.Row + (own.Row-rival.Row)/rowsApart(s.game)}))
	for range rowsApart(s.game) + 2 {
		s.tick(1)
		if s.page.(*playingPage).game.Own.Stands {
			break
		}
	}
	return s
}

func rowsApart(g *game.Game) int {
	gap := g.Snake(0).Head.Row - g.Snake(1).Head.Row
	return max(gap, -gap)
}

func init() {
	maps.Copy(scenes, map[string]func() *rig{
		"far-duel":       func() *rig { return farDuel().rig },
		"far-duel-dense": func() *rig { return farDuel().do("50x14").rig },
		"far-duel-stand": func() *rig { return cutOff().rig },
	})
}

func TestAStandIsSeenAndHeardBeforeTheServerHasIt(t *testing.T) {
	s := cutOff().want(t, "!!", "A rival is in the way")
	if s.game.Snake(ann.Snake).Standing > 0 {
		t.Error("the server has it already")
	}
	s.tick(1).wantCalls(t, "skid", 1)
}

func TestAGuessLooksUnlikeWhatIsKnownWithoutColour(t *testing.T) {
	s := farDuel().want(t, "▀▄++++..")
	s.screen.Traits = screen.Traits{Depth: screen.NoColor, ASCII: true}
	s.want(t, "oo++++..")
}
