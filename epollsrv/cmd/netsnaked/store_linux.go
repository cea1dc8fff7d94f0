package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"netsnake/epollsrv/internal/cluster"
	"netsnake/epollsrv/internal/store"
	"netsnake/epollsrv/internal/store/boltfile"
)

const (
	// lookAfterUpgrade is how long a new program waits for its first look at Valkey. Its players are waiting too.
	lookAfterUpgrade = 50 * time.Millisecond

	// A node that is starting looks for Valkey every lookEvery, and says so if it has not been answered by then.
	lookEvery = time.Second
)

// openStore returns no store only if the host wants none, or if there is none and the default place can have none.
func openStore(opts options, stop <-chan os.Signal) (scores *store.Store, warning string, err error) {
	switch d := opts.data; {
	case opts.valkey != nil:
		scores, err = awaitValkey(opts, stop)
		return scores, "", err
	case d.path == "" && d.chosen:
		return nil, "", nil
	case d.path == "":
		return nil, "keeping no scores: there is no home directory (give --data)", nil
	}
	scores, err = opts.data.open(opts.config.Logger)
	if err != nil && !opts.data.chosen && !opts.data.exists() {
		return nil, fmt.Sprint("keeping no scores: ", err), nil
	}
	return scores, "", err
}

// reopenStore is openStore after an upgrade. It cannot fail, since there are games to carry on. If the
// store does not answer, the bans are those that were handed over, and scores wait.
func reopenStore(opts options) *store.Store {
	if opts.valkey == nil {
		scores := opts.data.storeIn(boltfile.OpenAgain(opts.data.path), opts.config.Logger)
		if err := scores.Refresh(context.Background()); err != nil {
			go opts.config.Logger.Error("cannot store scores for now", "error", err.Error())
		}
		return scores
	}
	scores, looked := store.New(opts.valkey), make(chan struct{})
	go func() { // connecting pays no heed to a context
		ctx, cancel := context.WithTimeout(context.Background(), lookEvery)
		defer cancel()
		_ = scores.Refresh(ctx) // a heartbeat logs a failure
		close(looked)
	}()
	select {
	case <-looked:
	case <-time.After(lookAfterUpgrade):
	}
	return scores
}

func (d dataDir) open(log *slog.Logger) (*store.Store, error) {
	db, err := boltfile.Open(d.path)
	if err != nil {
		return nil, err
	}
	scores := d.storeIn(db, log)
	if err := scores.Refresh(context.Background()); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return scores, nil
}

func (d dataDir) storeIn(db *boltfile.DB, log *slog.Logger) *store.Store {
	db.Reopened = func() { // a stuck log must not hold the scores up
		go log.Warn("reopened the leaderboard", "data", d.path, "cause", "its file was removed, replaced or changed")
	}
	return store.New(db)
}

// awaitValkey returns once it has the bans, or if waiting would not help. After a signal to stop, the error is errStopping.
func awaitValkey(opts options, stop <-chan os.Signal) (*store.Store, error) {
	scores := store.New(opts.valkey)
	look := func() error {
		ctx, cancel := context.WithTimeout(context.Background(), lookEvery)
		defer cancel()
		if err := opts.valkey.Check(ctx); err != nil {
			return err
		}
		return scores.Refresh(context.Background()) // a migration takes as long as it takes
	}
	for tries := 1; ; tries++ {
		err := look()
		if !cluster.IsAway(err) {
			return scores, err
		}
		if tries == 1 {
			go opts.config.Logger.Warn("waiting for Valkey", "error", err.Error())
		}
		select {
		case <-stop:
			return nil, errStopping
		case <-time.After(min(time.Duration(tries)*lookEvery/10, lookEvery)):
		}
	}
}
