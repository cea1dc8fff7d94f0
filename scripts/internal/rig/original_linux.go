package rig

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Originals builds the original C programs with defines such as -DROW=25, and
// returns a folder with server and client.
func Originals(t *testing.T, defines ...string) string {
	t.Helper()
	// The script builds client.exe whenever it finds mingw-w64, and that is most of its time. So let it find a stub.
	return buildOriginals(t, "linux", mingw+`() { :; }`, defines)
}

// OriginalWindowsClient builds the original C client for Windows, and returns its path.
func OriginalWindowsClient(t *testing.T, defines ...string) string {
	t.Helper()
	Need(t, mingw)
	return filepath.Join(buildOriginals(t, "windows", ":", defines), "client.exe")
}

// buildOriginals runs their build script in bash, after a command of ours.
func buildOriginals(t *testing.T, name, first string, defines []string) (dir string) {
	t.Helper()
	source := os.Getenv("NETSNAKE_ORIGINAL")
	if source == "" {
		t.Skip("$NETSNAKE_ORIGINAL does not name a folder with the original C programs")
	}
	Need(t, "cc", "bash")
	dir = filepath.Join(sharedDir, "original-"+name+strings.Join(defines, ""))
	buildOnce(t, dir, func() error {
		return runTool(nil, "bash", append([]string{"-c", first + `; . "$0"`, filepath.Join(source, "build"), dir}, defines...)...)
	})
	return dir
}

// OriginalServer starts the server in a folder from [Originals], with a fixed delay.
func OriginalServer(t *testing.T, dir string, delay time.Duration) *Server {
	t.Helper()
	return OnFreePort(t, func(port string) []string {
		return []string{filepath.Join(dir, "server"), port, strconv.FormatInt(delay.Milliseconds(), 10)}
	})
}
