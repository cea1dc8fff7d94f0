package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"netsnake/epollsrv/internal/store"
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

// open opens the store with boltfile.Open or boltfile.OpenAgain.
func (d dataDir) open(openFile func(dir string) (*boltfile.DB, error), log *slog.Logger) (*store.Store, error) {
	if d.path == "" {
		return nil, errors.New("there is no home directory (give --data)")
	}
	db, err := openFile(d.path)
	if err != nil {
		return nil, err
	}
	db.Reopened = func() { // a stuck log must not hold the scores up
		go log.Warn("reopened the leaderboard", "data", d.path, "cause", "its file was removed, replaced or changed")
	}
	scores := store.New(db)
	if err := scores.Refresh(context.Background()); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return scores, nil
}

// openToServe fails only at a fresh start, if the host chose the place and the disk is not merely
// full. Otherwise the games matter more than their scores, and there is a warning.
func (d dataDir) openToServe(upgraded bool, log *slog.Logger) (scores *store.Store, warning string, err error) {
	switch {
	case d.path == "" && d.chosen:
	case upgraded:
		scores, err = d.open(boltfile.OpenAgain, log)
	default:
		scores, err = d.open(boltfile.Open, log)
	}
	if full := errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT); err != nil && (full || !d.chosen || upgraded) {
		return nil, fmt.Sprint("keeping no scores: ", err), nil
	}
	return scores, "", err
}
