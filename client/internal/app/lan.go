package app

import (
	"context"
	"time"

	"netsnake/client/internal/hosting"
	"netsnake/wire/discovery"
)

func (a *app) Browse() {
	a.tasks.start(func(ctx context.Context) {
		servers, err := discovery.Browse(ctx)
		a.tasks.report(ctx, func(now time.Time) { a.client.Browsed(servers, err, now) })
	})
}

func (a *app) StartHosting(name string) (err error) {
	a.hosted, err = hosting.Start(name, a.Setup.Request.Stated.Dialect, a.Panics)
	return err
}

func (a *app) Hosting() hosting.Status {
	status := a.hosted.Status()
	if a.link != nil && status.Has(a.linkAddr) {
		status.Clients = max(status.Clients-1, 0)
	}
	return status
}

// StopHosting does not wait, since the players get a moment to hear of it.
func (a *app) StopHosting() {
	if a.hosted != nil {
		a.leaving.Go(a.hosted.Stop)
		a.hosted = nil
	}
}
