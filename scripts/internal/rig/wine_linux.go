package rig

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

const mingw = "x86_64-w64-mingw32-gcc"

//go:embed testdata/wine8.c
var wine8Source []byte

var (
	startWineOnce = sync.OnceValue(startWine)
	wineIsReady   atomic.Bool
)

// Wine wraps a Windows program's command line to run under Wine. Each
// command line has its own folder for saved files, which lasts from run to run.
//
// Put "Wine" in the name of a test that calls it, so that -skip Wine leaves it out.
func Wine(t *testing.T, argv ...string) []string {
	t.Helper()
	Need(t, "wine", "wineserver", mingw)
	if !wineIsReady.Load() {
		check(t, startWineOnce())
		wineIsReady.Store(true)
		waitForSpareCPU(t) // or the tests that were waiting would all go on at once
	}
	appData := "APPDATA=Z:" + strings.ReplaceAll(t.TempDir(), "/", `\`)
	return slices.Concat(wineEnv(), []string{appData, "wine"}, argv)
}

func winePrefix() string { return filepath.Join(sharedDir, "wine") }

// wineEnv keeps Wine quiet, off the desktop, and from offering to fetch Mono and Gecko.
func wineEnv() []string {
	return []string{Env, "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "WINEPREFIX=" + winePrefix(), "WINEDEBUG=-all",
		"WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe="}
}

// wineTool discards the output, because Wine's daemons would hold a pipe open.
func wineTool(args ...string) error {
	argv := slices.Concat(wineEnv(), args)
	ctx, cancel := context.WithTimeout(context.Background(), 3*waitTimeout) // making a prefix is slow work
	defer cancel()
	if err := exec.CommandContext(ctx, argv[0], argv[1:]...).Run(); err != nil {
		return fmt.Errorf("%v: %w", argv, err)
	}
	return nil
}

func startWine() error {
	if err := os.Mkdir(winePrefix(), 0o700); err != nil {
		return err
	}
	for _, step := range [][]string{
		{"wineserver", "--persistent=600"}, // as long as go test may run; it stops by itself if the tests are killed
		{"wine", "wineboot", "--init"},     // also starts the daemons, which must not get a test's terminal
		// This value would override $APPDATA. It stays away for as long as the server runs.
		{"wine", "reg", "delete", `HKCU\Volatile Environment`, "/v", "APPDATA", "/f"},
	} {
		if err := wineTool(step...); err != nil {
			return err
		}
	}

	dll := filepath.Join(winePrefix(), "drive_c/windows/system32/bcryptprimitives.dll")
	if _, err := os.Stat(dll); err == nil {
		return nil
	}
	source := filepath.Join(sharedDir, "wine8.c")
	if err := os.WriteFile(source, wine8Source, 0o600); err != nil {
		return err
	}
	return runTool(nil, mingw, "-shared", "-o", dll, source, "-ladvapi32")
}

func stopWine() {
	if _, err := os.Stat(winePrefix()); err == nil {
		_ = wineTool("wineserver", "--kill") // fails if it has stopped already
		_ = wineTool("wineserver", "--wait")
	}
}
