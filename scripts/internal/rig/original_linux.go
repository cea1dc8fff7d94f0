package rig

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// originalBuilds maps a folder to the func() error that fills it once.
var originalBuilds sync.Map

// Originals builds the original C programs with defines such as -DROW=25, and
// returns a folder with server and client.
func Originals(t *testing.T, defines ...string) string {
	t.Helper()
	return buildOriginals(t, false, defines)
}

// OriginalWindowsClient builds the original C client for Windows, and returns its path.
func OriginalWindowsClient(t *testing.T, defines ...string) string {
	t.Helper()
	return filepath.Join(buildOriginals(t, true, defines), "client.exe")
}

func buildOriginals(t *testing.T, withWindows bool, defines []string) (dir string) {
	t.Helper()
	source := os.Getenv("NETSNAKE_ORIGINAL")
	if source == "" {
		t.Skip("$NETSNAKE_ORIGINAL does not name a folder with the original C programs")
	}
	Need(t, "cc")
	name := "original"
	if withWindows {
		Need(t, mingw)
		name = "original-windows"
	}
	dir = filepath.Join(sharedDir, name+strings.Join(defines, ""))
	build, _ := originalBuilds.LoadOrStore(dir, sync.OnceValue(func() error {
		var env []string
		if !withWindows {
			// The script builds client.exe whenever it finds mingw-w64, and that is most of
			// its time. So let it find a stub that does nothing.
			if err := errors.Join(os.Mkdir(dir, 0o700), os.Symlink("/bin/true", filepath.Join(dir, mingw))); err != nil {
				return err
			}
			env = []string{"PATH=" + dir + ":" + os.Getenv("PATH")}
		}
		return runTool(env, Shell, slices.Concat([]string{filepath.Join(source, "build"), dir}, defines)...)
	}))
	check(t, build.(func() error)())
	return dir
}
