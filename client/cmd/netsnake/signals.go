package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"netsnake/client/internal/term"
)

// catchSignals returns a context that ends on a signal to quit, or on one of extra.
// They stay caught for good: a window that closes sends several, and the later ones
// must not cut the cleaning up short.
//
// The context ends a moment after the signal. caught has no such delay, for a
// background job that is woken only to be killed, and must not stop itself again.
func catchSignals(extra ...os.Signal) (ctx context.Context, caught func() bool) {
	quit := append([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}, extra...)
	ctx, _ = signal.NotifyContext(context.Background(), quit...)
	received := make(chan os.Signal, 1)
	signal.Notify(received, quit...)
	return ctx, func() bool { return len(received) > 0 }
}

// headlessContext also ends on Ctrl-Z. A stopped client would stay connected, and
// the original server can crash if a player stays long after game over.
func headlessContext() context.Context {
	ctx, _ := catchSignals(term.SuspendSignals...)
	return ctx
}
