package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"netsnake/epollsrv/internal/cluster"
	"netsnake/epollsrv/internal/store"
)

// These are how long a server waits for its first look at Valkey. After an upgrade, players are waiting too.
const firstLookWait, firstLookAfterUpgrade = 3 * time.Second, 50 * time.Millisecond

// parseValkey returns nil for an empty URL.
func parseValkey(url string) (*cluster.Valkey, error) {
	if url == "" {
		return nil, nil
	}
	v, err := cluster.ParseURL(url)
	if err != nil {
		return nil, fmt.Errorf("--valkey: %w", err)
	}
	return v, nil
}

func checkCluster(opts options) error {
	host, port, _ := net.SplitHostPort(opts.advertise) // an error leaves both empty
	switch ip := net.ParseIP(host); {
	case opts.valkey == nil && opts.advertise == "":
	case opts.valkey == nil:
		return errors.New("--advertise needs --valkey")
	case host == "" || ip.IsUnspecified() || !isPort(port):
		return errors.New("--valkey needs --advertise HOST:PORT, at which players can reach this node")
	}
	return nil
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
