package datadir

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/admin"
	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/store"
	"netsnake/epollsrv/internal/store/boltfile"
)

// Listen is [epollsrv.Listen] with a folder, which it makes if need be, in place of c's Leaderboard. Call release once the
// server has shut down. Such a server takes every command but stop and upgrade.
func Listen(c epollsrv.Config, dir string) (s *epollsrv.Server, release func() error, err error) {
	db, err := boltfile.Open(dir)
	if err != nil {
		return nil, nil, err
	}
	c.Operator = &operator.Link{Store: store.New(db), SpoolDir: dir}
	if err := c.Operator.Store.Refresh(context.Background()); err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	commands, err := admin.Listen(dir)
	if err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	release = func() error { return errors.Join(commands.Close(), db.Close()) }
	s, err = epollsrv.Listen(c)
	if err != nil {
		return nil, nil, errors.Join(err, release())
	}
	host := &admin.Host{Store: c.Operator.Store, Server: c.Operator.Server}
	host.Upgrade = func() error { return errors.New("it is part of another program, and not netsnaked") }
	host.Stop = host.Upgrade
	host.Describe = epollsrv.Version
	go host.Serve(commands, cmp.Or(c.Logger, slog.New(slog.DiscardHandler)))
	return s, release, nil
}
