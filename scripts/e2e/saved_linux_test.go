package e2e

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// shortGame serves games that end at once, with a score of 70.
func shortGame(t *testing.T) (addr string) {
	t.Helper()
	return mockServer(t, func(conn net.Conn) { _, _ = conn.Write(wire.AppendWord(frameAt(8), wire.GameOver)) })
}

func TestTwoClientsAreBothRemembered(t *testing.T) {
	t.Parallel()
	config, addr := "XDG_CONFIG_HOME="+t.TempDir(), shortGame(t)
	first, second := netsnake(t, config), netsnake(t, config, "--transpose")
	for _, term := range []*rig.Terminal{first, second} {
		term.WaitFor("Play here")
	}
	second.Press("Down", "Down", "Down", "Down", "Enter", "Down", "Left", "Escape")
	second.WaitFor("Speed slow")
	second.Press("Up", "Up", "Up", "Up")
	for _, term := range []*rig.Terminal{first, second} {
		term.Press("Down", "Enter", addr, "Enter")
		term.WaitFor("New personal best")
	}
	quit(t, first)
	quit(t, second)

	third := netsnake(t, config)
	third.WaitFor("Speed slow")
	third.Press("Down", "Enter")
	third.WaitFor("» " + addr)
	third.Press("Escape")
	third.WaitFor("Play here")
	third.Press("Down", "Down", "Down", "Down", "Enter")
	third.WaitFor("70  solo  250ms   20x30")
	third.WaitFor("70  solo  250ms   30x20")
}

func TestScoreIsRememberedUnderWine(t *testing.T) {
	t.Parallel()
	argv := rig.Wine(t, rig.Command(t, "netsnake.exe"), shortGame(t))
	for _, want := range []string{"ersonal best", "Personal best 70"} {
		term := rig.InTerminal(t, 80, 24, argv...)
		term.WaitFor(want)
		quit(t, term)
	}
}

// If they shared files, the mode that one test chose in the menu would leak into another.
func TestCommandsUnderWineShareNoSavedFiles(t *testing.T) {
	t.Parallel()
	appData := func() string { return rig.Run(t, rig.Wine(t, "cmd", "/c", "echo", "%APPDATA%")...).Stdout }
	if first, second := appData(), appData(); first == second {
		t.Errorf("both save to %q", first)
	}
}

func TestBadSavedFileIsKeptAndTheGamePlays(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		text, keptAs, warning string
		mode                  os.FileMode
	}{
		"damaged":   {`{"version": 1, "best": [`, "state.json.damaged", `the saved state was damaged \(.*\), and is kept as .*state\.json\.damaged`, 0o600},
		"read-only": {`{"version": 1}`, "state.json", `cannot save to .*state\.json: it is read-only`, 0o400},
		"newer":     {`{"version": 99}`, "state.json", `cannot save to .*state\.json: it is from a newer netsnake`, 0o600},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "netsnake")
			if err := os.Mkdir(dir, 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, "state.json"), []byte(c.text), c.mode); err != nil {
				t.Fatal(err)
			}
			term := netsnake(t, "XDG_CONFIG_HOME="+filepath.Dir(dir))
			term.WaitFor(strings.Join(strings.Fields(c.warning)[:3], " "))
			term.Press("Down", "Enter", shortGame(t), "Enter")
			term.WaitFor("New personal best")
			term.Press("q")
			wantOneLine(t, term.Wait(), 0, "netsnake: "+c.warning)
			if kept, err := os.ReadFile(filepath.Join(dir, c.keptAs)); string(kept) != c.text {
				t.Errorf("%s holds %q: %v", c.keptAs, kept, err)
			}
		})
	}
}
