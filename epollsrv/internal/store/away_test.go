package store_test

import (
	"context"
	"testing"
	"time"

	"netsnake/epollsrv/internal/store"
)

// A silentBackend answers no update until its context ends.
type silentBackend struct {
	store.Backend
	asked chan struct{}
}

func (b silentBackend) Update(ctx context.Context, _ func(store.Getter) (store.Records, error)) error {
	close(b.asked)
	<-ctx.Done()
	return ctx.Err()
}

// A server calls OnChange in an upgrade, while its players wait.
func TestOnChangeDoesNotWaitForTheBackend(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	backend := silentBackend{asked: make(chan struct{})}
	s := store.New(backend)
	go func() { _ = s.Refresh(ctx) }()
	<-backend.asked
	s.OnChange(func(_, _ *store.Summary) {})
	if ctx.Err() != nil {
		t.Error("it waited until the backend gave up")
	}
}
