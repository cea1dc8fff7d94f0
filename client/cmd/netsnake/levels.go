package main

import (
	"context"
	"errors"
	"net"
	"path/filepath"
	"slices"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/ui"
	"netsnake/epollsrv"
	"netsnake/game/i18n"
	"netsnake/game/level"
	"netsnake/wire"
)

// levelFolder returns the folder of levels beside the state file, or "" if there is no place for either.
func levelFolder() saved.LevelFolder {
	file, err := saved.DefaultFile()
	if err != nil {
		return ""
	}
	return saved.LevelFolder(filepath.Join(filepath.Dir(string(file)), "levels"))
}

// openLevel returns the level that --level names, if it suits the other flags.
func openLevel(fileOrName string, setup ui.Setup) (*level.Level, error) {
	l, err := levelFolder().Open(fileOrName)
	switch r, remote := setup.Request, setup.Addr != ""; {
	case errors.Is(err, level.ErrNotFound):
		return nil, i18n.Errorf("--level %w (the campaign's are 1 to %d, and Levels in the menu lists all)", err, len(level.Campaign()))
	case err != nil:
		return nil, err
	case r.Mode != "" && !slices.Contains([]wire.Mode{wire.Solo, wire.Duel, wire.Arena}, r.Mode):
		return nil, i18n.Errorf("--mode %s: a level is for solo, a duel or an arena", r.Mode)
	case !remote && r.Room != "":
		return nil, errors.New("--level with --room needs a server's address")
	case remote && !slices.Contains(level.Campaign(), l):
		return nil, errors.New("--level: a server has only the built-in levels (its host can serve a file with netsnaked --level)")
	case remote && r.Mode.Shared() && r.Room == "":
		return nil, errors.New("--level: a duel or an arena on a server has a level only in a --room that you open")
	}
	return l, nil
}

// firstGame returns what the flags ask for, where there is no menu to add to that.
func (o options) firstGame() (link.Dialer, play.Request) {
	request := o.setup.Request
	request.Local = o.setup.Addr == ""
	if o.setup.Level != nil {
		request = request.OnLevel(o.setup.Level)
	}
	if request.OwnLevel {
		return o.dialLevel(o.setup.Level), request
	}
	return o.dial, request
}

// dialLevel returns a link.Dialer for local games on a level, whose board is as large as that.
func (o options) dialLevel(l *level.Level) link.Dialer {
	return func(context.Context, string) (net.Conn, error) {
		config := epollsrv.DefaultConfig()
		config.Level, config.Dialect.Keys = l, o.setup.Request.Stated.Dialect.Keys
		config.Dialect.Rows, config.Dialect.Cols = l.Terrain.Size()
		return epollsrv.Local(config)
	}
}
