package rig

import "testing"

func TestMain(m *testing.M) { Main(m) }

// The client saves files when its terminal goes, and would race with the removal of a test's folders.
func TestProgramInATerminalEndsBeforeItsTest(t *testing.T) {
	dir := t.TempDir()
	const slowToExit = `trap 'sleep 0.3; echo yes >"$0/saved"; exit' HUP; echo ready; while :; do sleep 0.1; done`
	started := false
	t.Run("terminal", func(t *testing.T) {
		InTerminal(t, 80, 24, Shell, "-c", slowToExit, dir).WaitFor("ready")
		started = true
	})
	if started && read(dir, "saved") == "" {
		t.Error("the test ended while its program was still running")
	}
}
