package e2e

import (
	"crypto/ed25519"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

const scoresFixture = "../../epollsrv/internal/store/boltfile/testdata/format-1.db"

func startScoreServer(t *testing.T, dir string) *rig.Server {
	return rig.Netsnaked(t, scoreFlags(dir)...)
}

// smallGameFlags make a small, fast server. Its listener's mode is wrap, so that the game
// that starts on connecting cannot end before a late greeting arrives.
var smallGameFlags = strings.Fields("--listen wrap=127.0.0.1:0 --http 127.0.0.1:0 --rows 5 --cols 8 --delay 5ms --loops 2 --max-per-addr 0")

func scoreFlags(dir string) []string { return slices.Concat(smallGameFlags, []string{"--data", dir}) }

// score plays until a game has had a meal.
func score(t *testing.T, s *rig.Server, name string, key ed25519.PrivateKey) (result wire.Result) {
	t.Helper()
	rig.WaitUntil(t, "a meal", func() bool {
		var err error
		result, err = s.ScoreOnce(wire.Join{Name: name}, key)
		must(t, err)
		return result.Score > 0
	})
	return result
}

func tablesOf(t *testing.T, s *rig.Server) []wire.Scores {
	t.Helper()
	var page struct{ Tables []wire.Scores }
	_, text := s.Get("/scores.json")
	must(t, json.Unmarshal([]byte(text), &page))
	return page.Tables
}

func TestScoresReachTheClientAndThePages(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	text, err := os.ReadFile(scoresFixture)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "scores.db"), text, 0o600))
	server := rig.Netsnaked(t, "--data", dir, "--http", "127.0.0.1:0")

	const want = "solo, normal, 20x30\n   1     120  2026-12-25  보라\n   2      30  2026-12-25  anonymous\n\nduel, 20x30\n   1      50  2026-12-25  <b>\"ann\"</b>\n"
	if got := run(t, "netsnake", "--scores", server.Host+":"+server.Port); got != (rig.Result{Stdout: want}) {
		t.Errorf("got %+v", got)
	}
	term := netsnake(t, server.Host, server.Port, "--name", "cy")
	term.WaitFor("p pause")
	term.Press("p")
	rig.WaitUntil(t, "the page to list the player", func() bool {
		_, page := server.Get("/")
		return strings.Contains(page, "<li><bdi>cy</bdi>") && strings.Contains(page, "보라")
	})
	term.Press("x", "t")
	term.WaitFor("1 보라                120")
	term.Press("Right")
	term.WaitFor(`<b>"ann"</b>`)
	quit(t, term)
}
