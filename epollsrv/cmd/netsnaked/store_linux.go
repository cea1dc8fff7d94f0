package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"syscall"
	"time"

	"netsnake/epollsrv/internal/store"
	"netsnake/epollsrv/internal/store/boltfile"
)

// These are how long a server waits for its first look at Valkey. After an upgrade, players are waiting too.
const firstLookWait, firstLookAfterUpgrade = 3 * time.Second, 50 * time.Millisecond

func openStore(opts options, upgraded bool) (scores *store.Store, warning string, err error) {
	if opts.valkey != nil {
		scores, err = openValkey(opts, upgraded)
		return scores, "", err
	}
	return opts.data.openToServe(upgraded, opts.config.Logger)
}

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

// openValkey fails only at a fresh start, and if waiting would not help. Otherwise the node catches up once Valkey answers.
func openValkey(opts options, upgraded bool) (*store.Store, error) {
	wait, scores := firstLookWait, store.New(opts.valkey)
	if upgraded {
		wait = firstLookAfterUpgrade
	}
	looked := make(chan error, 1)
	go func() { // connecting pays no heed to a context
		ctx, cancel := context.WithTimeout(context.Background(), firstLookWait)
		defer cancel()
		looked <- scores.Refresh(ctx)
	}()
	select {
	case err := <-looked:
		if err != nil && !upgraded && !errors.Is(err, store.ErrAway) {
			return nil, err
		}
	case <-time.After(wait):
	}
	if opts.data.path != "" {
		_ = os.MkdirAll(opts.data.path, 0o700) // for the operator's socket, which reports a failure
	}
	return scores, nil
}
