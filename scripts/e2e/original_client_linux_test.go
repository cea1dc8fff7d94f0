package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

// An originalClient builds the original C client with defines, and returns its command line.
type originalClient func(t *testing.T, defines ...string) []string

func originalOnLinux(t *testing.T, defines ...string) []string {
	t.Helper()
	return []string{filepath.Join(rig.Originals(t, defines...), "client")}
}

func originalUnderWine(t *testing.T, defines ...string) []string {
	t.Helper()
	return rig.Wine(t, rig.OriginalWindowsClient(t, defines...))
}

func TestOriginalClient(t *testing.T) { testOriginalClient(t, originalOnLinux) }

func TestOriginalClientUnderWine(t *testing.T) { testOriginalClient(t, originalUnderWine) }

// The original client's test build checks every frame, eats three times and
// drives into a wall.
func testOriginalClient(t *testing.T, client originalClient) {
	t.Parallel()
	diedHungry := regexp.MustCompile(`, [0-2] meals, \d+ frames, 0 faults`) // which a stalled machine can cause
	summary := regexp.MustCompile(`game over: score (\d+), \d+ meals, \d+ frames, 0 faults`)

	t.Run("refused", func(t *testing.T) {
		t.Parallel()
		argv := client(t)
		server := rig.Netsnaked(t, "--max-players", "1", "--delay", "10s")
		server.Dial()
		if got := rig.Run(t, append(argv, server.Host, server.Port)...); !strings.Contains(got.Stdout, "game over: score 0, 0 meals, 0 frames, 0 faults") {
			t.Errorf("got %+v, want a game over with no frame", got)
		}
	})
	for _, c := range []struct{ name, defines, flags string }{
		{"default dialect", "", ""},
		{
			"25x40 with other keys and cells",
			"-DROW=25 -DCOL=40 -DSNAKE_CELL=7 -DUP_KEY='i' -DLEFT_KEY='j' -DDOWN_KEY='k' -DRIGHT_KEY='l'",
			"--header ../../wire/dialectflag/testdata/Snake.h --cells snake=7",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			argv := client(t, strings.Fields(c.defines)...)
			server := rig.Netsnaked(t, strings.Fields("--delay 100ms --min-delay 100ms --seed 1 "+c.flags)...)
			argv = append(argv, server.Host, server.Port, "3")

			var got rig.Result
			rig.WaitUntil(t, "a game with three meals", func() bool {
				got = rig.Run(t, argv...)
				return !diedHungry.MatchString(got.Stdout)
			})
			score := summary.FindStringSubmatch(got.Stdout)
			if got.Status != 0 || score == nil {
				t.Fatalf("status %d, and it printed:\n%s%s", got.Status, got.Stdout, got.Stderr)
			}
			t.Log(score[0])
			server.WaitLog(fmt.Sprintf(`msg="game over" client=\S+ score=%s `, score[1]))
		})
	}
}
