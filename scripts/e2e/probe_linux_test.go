package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

func probe(t *testing.T, server *rig.Server) string {
	t.Helper()
	got := run(t, "netsnake", "--probe", server.Host, server.Port)
	if got.Status != 0 {
		t.Fatalf("--probe: %+v", got)
	}
	return strings.TrimSuffix(got.Stdout, "\n")
}

func TestProbeRepeatsNetsnakedsFlags(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{
		"--rows 20 --cols 30 --cells snake=1,head=1",
		"--rows 40 --cols 25 --cells snake=3,head=4,wall=9 --transpose",
	} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			server := rig.Netsnaked(t, strings.Fields(flags)...)
			if got := probe(t, server); got != flags {
				t.Errorf("got %s", got)
			}
			server.WaitLog(`msg=left client=\S+ score=\d+ cause="it closed the connection" online=0`)
		})
	}
}

func TestProbeLetsNetsnakedMatchTheOriginalServer(t *testing.T) {
	t.Parallel()
	for defines, want := range map[string]string{
		"":                                 "--rows 20 --cols 30 --cells snake=1,head=1",
		"-DROW=30 -DCOL=20":                "--rows 30 --cols 20 --cells snake=1,head=1",
		"-DROW=25 -DCOL=40 -DSNAKE_CELL=7": "--rows 25 --cols 40 --cells snake=7,head=7",
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			original := rig.OriginalServer(t, rig.Originals(t, strings.Fields(defines)...), 100*time.Millisecond)

			flags := probe(t, original)
			if flags != want {
				t.Errorf("got %s, want %s", flags, want)
			}
			if diff := cmp.Diff(shapeOf(t, original), shapeOf(t, rig.Netsnaked(t, strings.Fields(flags)...))); diff != "" {
				t.Errorf("(-original +netsnaked):\n%s", diff)
			}
		})
	}
}

// A shape is what two servers of one dialect have in common.
type shape struct {
	Cells        int
	Values       []int32
	HeadX, MoveY int32
}

func shapeOf(t *testing.T, server *rig.Server) shape {
	t.Helper()
	var frames [2]wire.Frame
	decoder := wire.NewDecoder(server.Dial())
	for i := range frames {
		var err error
		frames[i], err = decoder.Next()
		if err != nil {
			t.Fatal(err)
		}
	}
	first := frames[0]
	values := slices.Compact(slices.Sorted(slices.Values(first.Cells)))
	return shape{len(first.Cells), values, first.HeadX, frames[1].HeadY - first.HeadY}
}
