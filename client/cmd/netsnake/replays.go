package main

import (
	"errors"
	"os"
	"path/filepath"

	"netsnake/client/internal/app"
	"netsnake/client/internal/play"
	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term"
	"netsnake/game/i18n"
)

// replayStore returns the folder of replays beside the state file, or nil if there is no place for either.
func replayStore() replay.Store {
	file, err := saved.DefaultFile()
	if err != nil {
		return nil
	}
	return replay.Folder(filepath.Join(filepath.Dir(string(file)), "replays"))
}

// runReplay shows the replay that --replay names, or with no terminal prints its result.
func runReplay(opts options) error {
	recording, err := opts.replay.Load()
	if err == nil {
		opts.setup.Replay, err = play.Open(recording)
	}
	switch {
	case err != nil:
		return i18n.Errorf("cannot play %s: %w", opts.replay, err)
	case term.Attached():
		return runInConsole(opts, opts.dial)
	}
	switch err := opts.setup.Replay.End().Err(); {
	case errors.Is(err, replay.ErrDamaged):
		return i18n.Errorf("cannot play %s: %w", opts.replay, err)
	case err != nil:
		opts.warn(i18n.Errorf("%s: %w", opts.replay, err))
	}
	return app.PrintResult(opts.setup.Replay, os.Stdout)
}
