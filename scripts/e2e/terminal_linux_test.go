package e2e

import (
	"regexp"
	"strings"
	"syscall"
	"testing"

	"netsnake/scripts/internal/rig"
)

// stillGame starts the client on a stillServer, after a command such as env.
// It returns once the last line of the screen is there.
func stillGame(t *testing.T, before ...string) (*rig.Terminal, <-chan int32) {
	t.Helper()
	addr, keys := stillServer(t)
	term := rig.InTerminal(t, 80, 24, append(before, rig.Command(t, "netsnake"), addr)...)
	term.WaitFor("q quit")
	return term, keys
}

func TestLooks(t *testing.T) {
	t.Parallel()
	term, _ := stillGame(t)
	screen := term.Screen()
	for _, want := range []string{"Score 70", "Speed 4.0 cells/s", "##            [][]oo    ()"} {
		if !strings.Contains(screen, want) {
			t.Errorf("no %q in:\n%s", want, screen)
		}
	}
	if colors := term.Colors(); !regexp.MustCompile(`[[;]101m\(\)`).MatchString(colors) {
		t.Errorf("the food is not red in:\n%q", colors)
	}
}

func TestEveryFormOfUpIsUp(t *testing.T) {
	for name, raw := range map[string]string{
		"arrow":                  "\x1b[A",
		"arrow in keypad mode":   "\x1bOA",
		"Shift and arrow":        "\x1b[1;2A",
		"Caps Lock":              "W",
		"Korean":                 "ㅈ",
		"Russian":                "ц",
		"after a byte of EUC-KR": "\xa4w",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term, keys := stillGame(t)
			term.Type(raw)
			quit(t, term)
			var sent []rune
			for key := range keys {
				sent = append(sent, key)
			}
			if string(sent) != "w" {
				t.Errorf("the server got %q, want w alone", string(sent))
			}
		})
	}
}

func TestOddEnvironmentsShowTheSameScreen(t *testing.T) {
	t.Parallel()
	usual, _ := stillGame(t)
	for _, env := range []string{"TERM=no-such-terminal", "TERM=vt100", "TERM=tmux-256color TERMINFO=/nonexistent", "LC_ALL=ko_KR.UTF-8"} {
		term, _ := stillGame(t, strings.Fields("env "+env)...)
		if got := term.Screen(); got != usual.Screen() {
			t.Errorf("with %s:\n%s", env, got)
		}
		quit(t, term)
	}
}

func TestResize(t *testing.T) {
	t.Parallel()
	inPlay, _ := stillGame(t)
	server := rig.Netsnaked(t, "--delay", "1ms")
	afterPlay := netsnake(t, server.Host, server.Port) // where no frame prompts a redraw
	afterPlay.Watch("the whole result", func(screen string) bool {
		return strings.Count(screen, "-+") == 2 && !strings.Contains(screen, "steer")
	})

	for _, term := range []*rig.Terminal{inPlay, afterPlay} {
		before := term.Watch("the whole board", func(screen string) bool { _, ok := look(screen); return ok })
		term.Resize(40, 12)
		term.WaitFor("The board needs 64x23")
		term.Resize(80, 24)
		term.Watch("the same screen again", func(screen string) bool { return screen == before })
	}
}

func TestMovesRepaintOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "30ms")
	term := netsnake(t, server.Host, server.Port)
	term.WaitFor("Game over")

	output := term.Record()
	term.Press("r")
	term.Watch("another whole game", func(string) bool { return strings.Contains(output(), "Game over") })
	if got := output(); !strings.Contains(got, "oo") || regexp.MustCompile("##|\x1b\\[[0-9]*[JK]").MatchString(got) {
		t.Errorf("want moves, and no erasing or repainted walls, in:\n%q", got)
	}
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	for name, leave := range map[string]func(*rig.Terminal){
		"q":       func(term *rig.Terminal) { term.Press("q") },
		"Ctrl-C":  func(term *rig.Terminal) { term.Press("C-c") },
		"SIGINT":  func(term *rig.Terminal) { term.Signal(syscall.SIGINT) },
		"SIGTERM": func(term *rig.Terminal) { term.Signal(syscall.SIGTERM) },
		"SIGHUP":  func(term *rig.Terminal) { term.Signal(syscall.SIGHUP) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term, _ := stillGame(t)
			leave(term)
			if got := term.Wait(); got != (rig.Result{}) {
				t.Errorf("got %+v, want status 0 and no message", got)
			}
		})
	}
}

func TestLostServerIsNoGameOver(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "10s")
	term := netsnake(t, server.Host, server.Port)
	term.WaitFor("Score 0")
	server.Signal(syscall.SIGKILL)
	term.WaitFor("No connection")
	term.Press("q")
	wantOneLine(t, term.Wait(), 1, `netsnake: lost 127\.0\.0\.1:\d+: it closed the connection`)
}
