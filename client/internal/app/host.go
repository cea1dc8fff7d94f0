package app

import (
	"context"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/directory"
	"netsnake/client/internal/link"
	"netsnake/client/internal/saved"
	"netsnake/game/level"
)

func (a *app) Connect(addr string, hello []byte) { a.connect(a.Dial, addr, hello) }

func (a *app) ConnectLevel(l *level.Level, hello []byte) { a.connect(a.DialLevel(l), "", hello) }

func (a *app) connect(dial link.Dialer, addr string, hello []byte) {
	a.Leave()
	a.link, a.linkAddr = link.Start(dial, addr, hello, a.Panics), addr
}

func (a *app) Send(b []byte) { a.link.Send(b) }

// Leave does not wait: the original server needs a second to be left safely.
func (a *app) Leave() {
	if a.link != nil {
		a.leaving.Go(a.link.Leave)
		a.link = nil
	}
}

func (a *app) FetchRooms(addr string, hello []byte) {
	a.tasks.start(func(ctx context.Context) {
		listing := directory.Fetch(ctx, a.Dial, addr, hello, a.Panics)
		a.tasks.report(ctx, func(now time.Time) { a.client.ReceiveRooms(listing, now) })
	})
}

func (a *app) Play(e audio.Effect) { a.Audio.Play(e) }

func (a *app) Save(change saved.Change) { a.saver.Save(change) }

func (a *app) Suspend() { a.suspendWanted = true }
