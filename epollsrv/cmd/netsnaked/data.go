package main

import (
	"os"
	"path/filepath"
	"strings"

	"netsnake/epollsrv/internal/store/boltfile"
)

// A dataDir is where the leaderboard goes.
type dataDir struct {
	path   string // empty for none
	chosen bool   // by the host, and not by default
}

func defaultDataDir() dataDir {
	if dirs := os.Getenv("STATE_DIRECTORY"); dirs != "" { // systemd's list
		first, _, _ := strings.Cut(dirs, ":")
		return dataDir{first, true}
	}
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return dataDir{path: filepath.Join(state, "netsnake")}
	}
	if home, err := os.UserHomeDir(); err == nil {
		return dataDir{path: filepath.Join(home, ".local", "state", "netsnake")}
	}
	return dataDir{}
}

func (d dataDir) exists() bool { return boltfile.Exists(d.path) }
