package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"
)

var errStopping = errors.New("it is stopping")

// A control takes the orders to stop and to upgrade, from signals and from the operator. It carries
// them out one at a time, so that an upgrade cannot lose an order to stop.
type control struct {
	stopKinds []os.Signal

	stopSignals, upgradeSignals chan os.Signal
	stopCommands                chan struct{}
	upgradeCommands             chan chan error
}

// newControl catches the signals from now on.
func newControl() *control {
	c := &control{
		stopKinds:       []os.Signal{os.Interrupt, syscall.SIGTERM},
		stopSignals:     make(chan os.Signal, 2),
		upgradeSignals:  make(chan os.Signal, 1),
		stopCommands:    make(chan struct{}),
		upgradeCommands: make(chan chan error),
	}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		c.stopKinds = append(c.stopKinds, syscall.SIGHUP)
	}
	// A signal that arrives during signal.Ignore gets the action that it had before Notify: see sigfwdgo
	// in Go's runtime. So that action must be to ignore it, or releaseSignals could kill the server.
	signal.Ignore(syscall.SIGUSR2)
	c.catchSignals()
	return c
}

func (c *control) catchSignals() {
	signal.Notify(c.stopSignals, c.stopKinds...)
	signal.Notify(c.upgradeSignals, syscall.SIGUSR2)
}

// releaseSignals comes just before an exec, which would lose a signal that had been caught. It fails if there is one.
func (c *control) releaseSignals() error {
	signal.Ignore(syscall.SIGUSR2) // it stays so through the exec, or a second one could kill the new program as it starts
	signal.Stop(c.stopSignals)
	if len(c.stopSignals) > 0 {
		return errStopping
	}
	return nil
}

// stop is the operator's command.
func (c *control) stop() error {
	c.stopCommands <- struct{}{}
	return nil
}

// upgrade is the operator's command. It returns only if it fails.
func (c *control) upgrade() error {
	failure := make(chan error)
	c.upgradeCommands <- failure
	return <-failure
}

// run never returns. After one order to stop, games get the drain time to finish, and after a second they end.
func (c *control) run(u *upgrader, shutdown func(context.Context), drain time.Duration, log *slog.Logger) {
	var endGames context.CancelFunc // nil until the first order
	stop := func() {
		if endGames != nil {
			endGames()
			return
		}
		var ctx context.Context
		ctx, endGames = context.WithTimeout(context.Background(), drain)
		go shutdown(ctx)
	}
	upgrade := func() error {
		go log.Info("upgrading", "program", u.path) // a stuck log must not hold it up
		err := errStopping
		if endGames == nil {
			err = u.replaceProgram(c.releaseSignals)
			c.catchSignals()
		}
		go log.Error("the upgrade failed", "error", err)
		return err
	}

	if u.inherited != nil && u.inherited.Orphaned {
		stop()
	}
	u.settle()
	for {
		select {
		case <-c.stopSignals:
			stop()
		case <-c.stopCommands:
			stop()
		case <-c.upgradeSignals:
			_ = upgrade() // which has logged it
		case failure := <-c.upgradeCommands:
			failure <- upgrade()
		}
	}
}
