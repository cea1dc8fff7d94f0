package e2e

import (
	"crypto/ed25519"
	"encoding/json"
	"net"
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

// scoreOnce plays one game on such a server, in which it turns towards the food.
// It proves the key, unless that is nil.
func scoreOnce(s *rig.Server, join wire.Join, key ed25519.PrivateKey) (result wire.Result, err error) {
	conn, err := net.Dial("tcp", s.Addr())
	if err != nil {
		return result, err
	}
	defer conn.Close()
	join.Mode = wire.Solo
	_, _ = conn.Write([]byte(greeting))
	for d, cols := wire.NewDecoder(conn), 0; ; {
		f, m, err := d.Receive()
		if result, ok := m.(wire.Result); ok || err != nil {
			return result, err
		}
		if welcome, ok := m.(wire.Welcome); ok {
			cols = welcome.Dialect.Cols
			_, _ = conn.Write(wire.AppendMessage(nil, join.Signed(key, welcome.Challenge)))
		}
		if m == nil && cols > 0 {
			row := int32(slices.Index(f.Cells, wire.Food) / cols)
			_, _ = conn.Write(wire.AppendWord(nil, int32("wds"[1+min(max(row-f.HeadX, -1), 1)])))
		}
	}
}

// score plays until a game has had a meal.
func score(t *testing.T, s *rig.Server, name string, key ed25519.PrivateKey) (result wire.Result) {
	t.Helper()
	rig.WaitUntil(t, "a meal", func() bool {
		var err error
		result, err = scoreOnce(s, wire.Join{Name: name}, key)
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
