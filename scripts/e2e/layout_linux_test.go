package e2e

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"netsnake/scripts/internal/rig"
)

func TestCProgramReadsFramesIntoItsStruct(t *testing.T) {
	t.Parallel()
	viewer := rig.CompileC(t, "testdata/viewer.c", "-DROW=5", "-DCOL=7")
	server := rig.Netsnaked(t, strings.Fields("--rows 5 --cols 7 --cells snake=7,head=8 --delay 30ms --min-delay 10ms --seed 2")...)

	want := rig.Result{Stdout: `head 2,2 score 0 delay 30 ate 0
0000000
0000000
7780200
0000000
0000000
head 2,3 score 0 delay 30 ate 0
0000000
0000000
0778200
0000000
0000000
head 2,4 score 10 delay 20 ate 1
0000000
0000000
0777800
0000000
0020000
head 2,5 score 10 delay 20 ate 0
0000000
0000000
0077780
0000000
0020000
head 2,6 score 10 delay 20 ate 0
0000000
0000000
0007778
0000000
0020000
game over
`}
	if diff := cmp.Diff(want, rig.Run(t, viewer, server.Port)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCProgramSteersWithAnInt(t *testing.T) {
	t.Parallel()
	viewer := rig.CompileC(t, "testdata/viewer.c", "-DROW=5", "-DCOL=128")
	server := rig.Netsnaked(t, "--rows", "5", "--cols", "128", "-v")

	if got := rig.Run(t, viewer, server.Port, "w"); got.Status != 0 || !strings.Contains(got.Stdout, "head 0,") {
		t.Errorf("the snake never reached the top row: %+v", got)
	}
	server.WaitLog(`msg=dialect flags="--rows 5 --cols 128 .*" frame_length=2580\n` +
		`.*msg=limits max_players=\d+ max_per_addr=256 max_conn_rate=\d+\n` +
		`.*msg=leaderboard data=\S+ ranked=true\n` +
		`.*msg="the server's key" fingerprint=\S+ lasting=true\n` +
		`.*msg=listening .*\n` +
		`.*msg=connected client=127\.0\.0\.1:\d+ online=1\n` +
		`.*msg=key client=\S+ code=119 turned=true\n` +
		`.*msg="game over" client=\S+ score=\d+ cause=.*wall.* online=0 mode=solo speed=normal\n`)
}
