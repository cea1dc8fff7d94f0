package rig

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Originals builds the original C programs with defines such as -DROW=25, and returns a
// folder with server and client. If mingw-w64 is installed, it has client.exe too.
func Originals(t *testing.T, defines ...string) string {
	t.Helper()
	source := os.Getenv("NETSNAKE_ORIGINAL")
	if source == "" {
		t.Skip("$NETSNAKE_ORIGINAL does not name a folder with the original C programs")
	}
	Need(t, "cc")
	dir := filepath.Join(sharedDir, "original"+strings.Join(defines, ""))
	buildOnce(t, dir, func() error {
		return runTool(nil, Shell, append([]string{filepath.Join(source, "build"), dir}, defines...)...)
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
