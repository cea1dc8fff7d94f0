package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

func TestReplayPrintsTheLineThatTheBotDid(t *testing.T) {
	t.Parallel()
	server, file := rig.Netsnaked(t, strings.Fields("--rows 5 --cols 6 --delay 5ms")...), filepath.Join(t.TempDir(), "my game")
	for _, flags := range []string{"--name=ann", "--classic"} {
		played := run(t, "netsnake", server.Host, server.Port, "--bot", "--record", file, flags)
		if replayed := run(t, "netsnake", "--replay", file); replayed != played || !strings.HasPrefix(played.Stdout, "score=") {
			t.Errorf("%s: the game gave %+v, and its replay %+v", flags, played, replayed)
		}
	}
}

// outsidePanel returns the lines of a board that no panel lies over.
func outsidePanel(screen string) map[int]string {
	lines := map[int]string{}
	for i, line := range strings.Split(screen, "\n") {
		if strings.ContainsAny(line, "█X") && i > 0 && !strings.ContainsAny(line, "┌│└") {
			lines[i] = line
		}
	}
	return lines
}

func TestReplayFromTheOriginalServer(t *testing.T) {
	t.Parallel()
	server, file := rig.OriginalServer(t, rig.Originals(t), 60*time.Millisecond), filepath.Join(t.TempDir(), "c.replay")
	term := netsnake(t, server.Host, server.Port, "--record", file)
	var v view
	v.playWholeGame(term, wasd)
	ended := term.WaitFor("q quit")
	term.Press("q")
	if got := term.Wait(); got != (rig.Result{}) {
		t.Fatalf("%+v", got)
	}

	if got := run(t, "netsnake", "--replay", file); !strings.HasPrefix(got.Stdout, fmt.Sprintf("score=%d ", v.score)) || got.Stderr != "" {
		t.Errorf("got %+v for a score of %d", got, v.score)
	}
	viewer := netsnake(t, "--replay", file)
	viewer.WaitFor("Space pause")
	viewer.Press("Up", "Up", "Up")
	viewer.Watch("the board on which the game ended:\n"+ended, func(screen string) bool {
		same, replayed := "", outsidePanel(screen)
		for i, line := range outsidePanel(ended) {
			if other, shown := replayed[i]; shown && other != line {
				return false
			} else if shown {
				same += line
			}
		}
		return strings.Contains(screen, "watch again") && strings.Contains(same, "[]")
	})
	quit(t, viewer)
}

func TestGamesAreKeptAndHoldNoSecret(t *testing.T) {
	t.Parallel()
	dir, server := t.TempDir(), rig.Netsnaked(t, "--delay", "60ms")
	term := netsnake(t, "XDG_CONFIG_HOME="+dir, server.Host, server.Port, "--name", "ann")
	var v view
	v.playWholeGame(term, arrows)
	term.Press("q")
	term.Wait()

	z, err := gzip.NewReader(strings.NewReader(readFile(t, dir, "netsnake", "replays", "last.replay")[22:]))
	if err != nil {
		t.Fatal(err)
	}
	contents, _ := io.ReadAll(z)
	if !bytes.Contains(contents, []byte(`"token":"-"`)) || regexp.MustCompile(`challenge|signature|"key"|127\.0`).Match(contents) {
		t.Errorf("the file holds %q", contents)
	}

	term = netsnake(t, "XDG_CONFIG_HOME="+dir)
	term.WaitFor("Replays")
	term.Press("Up", "Up", "Up", "Enter")
	term.WaitFor("Best  solo")
	term.Press("Down", "Enter")
	term.WaitFor("Space pause")
	term.Press("Up", "Up", "Up")
	if screen := term.WaitFor("watch again"); !strings.Contains(screen, fmt.Sprintf("Score %d ", v.score)) {
		t.Errorf("the game scored %d:\n%s", v.score, screen)
	}
	quit(t, term)
}

func TestBadReplayFiles(t *testing.T) {
	t.Parallel()
	dir, good := t.TempDir(), readFile(t, "../../client/internal/play/testdata/format-1-world.replay")
	for name, text := range map[string]string{"short": good[:len(good)/2], "damaged": good[:3000] + "????" + good[3004:], "essay": "Dear diary\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]string{"damaged": "it is damaged: .*", "essay": "it is not a netsnake replay", "missing": "no such file or directory", ".": "it is not a regular file"} {
		wantOneLine(t, run(t, "netsnake", "--replay", filepath.Join(dir, name)), 1, "netsnake: cannot play .*: "+want)
	}
	if got := run(t, "netsnake", "--replay", filepath.Join(dir, "short")); got.Status != 0 || !strings.HasSuffix(got.Stdout, "end=other\n") || !strings.Contains(got.Stderr, "cut short") {
		t.Errorf("got %+v", got)
	}
	wantOneLine(t, run(t, "netsnake", "--bot", "--record", filepath.Join(dir, "essay")), 1, "netsnake: cannot record to .*: it exists, and is not a replay")
}

func TestReplayIsRecordedAndReplacedUnderWine(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "wine.replay")
	for range 2 {
		term := rig.InTerminal(t, 80, 24, rig.Wine(t, rig.Command(t, "netsnake.exe"), shortGame(t), "--record", "Z:"+file)...)
		term.WaitFor("ersonal best")
		quit(t, term)
	}
	if got := run(t, "netsnake", "--replay", file); !strings.HasPrefix(got.Stdout, "score=70 ") {
		t.Errorf("got %+v", got)
	}
}
