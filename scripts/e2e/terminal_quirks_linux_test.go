package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

func TestCtrlLRepaintsOverAnotherProgramsOutput(t *testing.T) {
	t.Parallel()
	addr, _ := staticServer(t)
	ttyName := filepath.Join(t.TempDir(), "tty")
	term := rig.InTerminal(t, 80, 24, append([]string{rig.Shell, "-c", `tty >"$0"; exec "$@"`, ttyName}, commandLine(t, addr)...)...)
	term.WaitFor("m sound   q quit")                    // the Connecting panel also has "q quit"
	background := regexp.MustCompile(`\[4\dm|48;5;\d+`) // a blank's foreground cannot be seen, and may be any
	look := func() string {
		return term.Screen() + strings.Join(slices.Compact(background.FindAllString(term.Colors(), -1)), " ")
	}
	before := look()

	// This also leaves a scrolling region, a background colour and the line-drawing characters switched on.
	const mess = "\x1b[5;9r\x1b[6;1HBroadcast message\n\n\n\n\x1b[41m\x1b)0\x0e"
	if err := os.WriteFile(strings.TrimSpace(readFile(t, ttyName)), []byte(mess), 0o600); err != nil {
		t.Fatal(err)
	}
	term.WaitFor("Broadcast")
	term.Press("C-l")
	term.Watch("the same screen again", func(string) bool { return look() == before })
}

func TestNoTERMGetsBellsOrPadding(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"linux", "cygwin", "vt420", "vt220", "ansi", "dumb"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			window, _ := rig.OnPty(t, commandLine(t, "TERM="+name)...)
			var output []byte
			for b, pressed := make([]byte, 4096), false; ; {
				n, err := window.Read(b)
				output = append(output, b[:n]...)
				if err != nil {
					break
				}
				if !pressed && strings.Contains(string(output), "Play") {
					_, _ = window.WriteString("\x03")
					pressed = true
				}
			}
			if junk := regexp.MustCompile(`\a|\$<\d`).Find(output); junk != nil || !strings.Contains(string(output), "Play") {
				t.Errorf("got %q, or no menu, in %.300q", junk, output)
			}
		})
	}
}

func TestStartUpWarningSurvivesWithoutAnAlternateScreen(t *testing.T) {
	t.Parallel()
	header := filepath.Join(t.TempDir(), "size.h")
	if err := os.WriteFile(header, []byte("#define ROW 12\n#define COL 14\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	const script = `tmux set -w alternate-screen off && exec "$@" 2>&1`
	term := rig.InTerminal(t, 200, 24, append([]string{rig.Shell, "-c", script, "sh"}, commandLine(t, "--header", header, "HOME=", "XDG_CONFIG_HOME=")...)...)
	term.WaitFor("Play here")
	term.Press("C-c")
	term.Wait()
	if screen := term.Screen(); strings.Count(screen, "netsnake: ") != 2 || !strings.Contains(screen, "no key codes") {
		t.Errorf("want a warning about the header and one about saving in:\n%s", screen)
	}
}
