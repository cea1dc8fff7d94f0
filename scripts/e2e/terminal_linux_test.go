package e2e

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// staticGame starts the client on a staticServer. It returns once the last line
// of the screen is there.
func staticGame(t *testing.T, words ...string) (*rig.Terminal, <-chan int32) {
	t.Helper()
	addr, keys := staticServer(t)
	term := netsnake(t, append(words, addr)...)
	term.WaitFor("m sound   q quit")
	return term, keys
}

func TestLooks(t *testing.T) {
	t.Parallel()
	for env, c := range map[string]struct{ row, colors string }{
		"TERM=screen":                  {"█            [][]:>    ()", `\[101m\(\)`},
		"COLORTERM=truecolor":          {"█            [][]:>    ()", `\[48;5;197m\(\)`},
		"NO_COLOR=1":                   {"█            [][]:>    ()", `\A([^\x1b]|\x1b\[([01]|[34]9)m)*\z`},
		"LC_ALL=C":                     {"##            [][]:>    ()", `\A[[:ascii:]]*\z`},
		"LC_ALL=ko_KR.UTF-8 --lang en": {"##            [][]:>    ()" + strings.Repeat(" ", 36) + "##\n", `\A[[:ascii:]]*\z`},
		"--ascii --no-color":           {"##            [][]:>    ()", `\A([\n -~]|\x1b\[([01]|[34]9)m)*\z`},
	} {
		t.Run(env, func(t *testing.T) {
			t.Parallel()
			term, _ := staticGame(t, strings.Fields(env)...)
			if screen := term.Screen(); !strings.Contains(screen, "Score 70   Length 3") || !strings.Contains(screen, c.row) {
				t.Errorf("no score, or no %q, in:\n%s", c.row, screen)
			}
			if colors := term.Colors(); !regexp.MustCompile(c.colors).MatchString(colors) {
				t.Errorf("no %s in:\n%q", c.colors, colors)
			}
		})
	}
}

func TestEveryFormOfUpIsUp(t *testing.T) {
	t.Parallel()
	for name, raw := range map[string]string{
		"arrow":                  "\x1b[A",
		"arrow in keypad mode":   "\x1bOA",
		"Shift and arrow":        "\x1b[1;2A",
		"Caps Lock":              "W",
		"k":                      "k",
		"Korean":                 "ㅈ",
		"Russian":                "ц",
		"after a byte of EUC-KR": "\xa4w",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term, keys := staticGame(t, "--classic")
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

func TestArrowSplitByASlowLinkIsStillUp(t *testing.T) {
	t.Parallel()
	term, keys := staticGame(t)
	term.Type("\x1b")
	term.WaitFor("has no pause") // the client has taken the lone byte for Esc
	term.Type("[A")
	if got := []int32{rig.Receive(t, keys), rig.Receive(t, keys), rig.Receive(t, keys)}; !slices.Equal(got, []int32{wire.Greeting, 'd', 'w'}) {
		t.Errorf("the server got %q, want the greeting, right and up", got)
	}
}

func TestPastedTextIsNeverACommand(t *testing.T) {
	t.Parallel()
	term := netsnake(t)
	term.WaitFor("Play here")
	term.Paste("quit\n")
	term.Press("Down", "Enter")
	term.WaitFor("HOST:PORT")
	term.Paste("quiet.example\t9\n")
	term.Press("0")
	term.WaitFor("» quiet.example 90_")
}

func TestOddEnvironmentsShowTheSameScreen(t *testing.T) {
	t.Parallel()
	usual, _ := staticGame(t)
	for _, env := range []string{"TERM=no-such-terminal", "TERM=vt100", "TERM=tmux-256color TERMINFO=/nonexistent"} {
		term, _ := staticGame(t, strings.Fields(env)...)
		if got := term.Screen(); got != usual.Screen() {
			t.Errorf("with %s:\n%s", env, got)
		}
		quit(t, term)
	}
}

func TestResize(t *testing.T) {
	t.Parallel()
	term, _ := staticGame(t)
	before := term.Screen()
	term.Resize(40, 12)
	term.WaitFor("It needs to be 32x13")
	term.Resize(40, 14)
	term.WaitFor("Full size needs 64x23")
	term.Resize(80, 24)
	term.Watch("the same screen again", func(screen string) bool { return screen == before })
}

func TestShrinkingPausesTheGame(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "20ms")
	term := netsnake(t, server.Host, server.Port, "--mode", "wrap")
	term.WaitFor("p pause")
	term.Resize(40, 12)
	term.WaitFor("Paused")
	term.Resize(80, 24) // no frame prompts this redraw
	term.Watch("the whole board, paused", func(screen string) bool {
		return strings.Count(screen, strings.Repeat("·", 62)) == 2 && strings.Contains(screen, "p resume")
	})
	term.Press("Space")
	term.WaitFor("p pause")
}

func TestMovesRepaintOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "30ms", "--seed", "1") // with no food in the snake's row
	term := netsnake(t, server.Host, server.Port, "--mode", "wrap")
	term.WaitFor("p pause")
	output := term.Record()
	term.Watch("thirty moves", func(string) bool { return strings.Count(output(), ":>") >= 30 })
	if got := output(); regexp.MustCompile("·|Length|\x1b\\[[0-9]*[JK]").MatchString(got) {
		t.Errorf("want no erasing or repainted walls in:\n%q", got)
	}
}

func TestHeldArrowDoesNotDismissTheResult(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "20ms")
	term := netsnake(t, server.Host, server.Port)
	term.Watch("a crash", func(screen string) bool {
		term.Press("Up")
		return strings.Contains(screen, "You hit the wall")
	})
	term.Press("-N", "30", "Up")
	term.Press("m", "m") // its notice shows that the arrows have been dealt with
	if screen := term.WaitFor("Sound off"); !strings.Contains(screen, "You hit the wall") {
		t.Error(screen)
	}
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*rig.Terminal){
		"q":       func(term *rig.Terminal) { term.Press("q", "Enter") },
		"Ctrl-C":  func(term *rig.Terminal) { term.Press("C-c") },
		"SIGINT":  func(term *rig.Terminal) { term.Signal(syscall.SIGINT) },
		"SIGTERM": func(term *rig.Terminal) { term.Signal(syscall.SIGTERM) },
		"SIGQUIT": func(term *rig.Terminal) { term.Signal(syscall.SIGQUIT) },
		"SIGHUP":  func(term *rig.Terminal) { term.Signal(syscall.SIGHUP) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term, _ := staticGame(t)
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
	live, classic := netsnake(t, server.Host, server.Port), netsnake(t, "--classic", server.Host, server.Port)
	live.WaitFor("ping")
	classic.WaitFor("Score 0")
	server.Signal(syscall.SIGKILL)

	classic.WaitFor("Connection lost")
	classic.Press("q")
	wantOneLine(t, classic.Wait(), 1, `netsnake: lost 127\.0\.0\.1:\d+: it closed the connection`)
	live.WaitFor("Reconnecting")
	live.Press("q", "Enter")
	wantOneLine(t, live.Wait(), 1, `netsnake: you gave up on reconnecting`)
}

func TestVanishedTerminalEndsTheClientAndKeepsTheScore(t *testing.T) {
	t.Parallel()
	config := t.TempDir()
	term, _ := staticGame(t, "XDG_CONFIG_HOME="+config)
	if stderr := term.HangUp(); strings.Count(stderr, "\n") > 1 {
		t.Error(stderr)
	}
	if state, err := os.ReadFile(config + "/netsnake/state.json"); !strings.Contains(string(state), `"score": 70`) {
		t.Errorf("saved %s: %v", state, err)
	}
}
