package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"netsnake/epollsrv/internal/store"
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

// open fails only if the host chose the place, and the disk is not merely full.
// Otherwise the games matter more than their scores, and there is a warning.
func (d dataDir) open() (scores *store.Store, warning string, err error) {
	switch {
	case d.path != "":
		scores, err = store.Open(d.path)
	case !d.chosen:
		err = errors.New("there is no home directory (give --data)")
	}
	if full := errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT); err != nil && (full || !d.chosen) {
		return nil, fmt.Sprint("keeping no scores: ", err), nil
	}
	return scores, "", err
}
