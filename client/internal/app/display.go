package app

import (
	"context"
	"sync"
	"time"

	"netsnake/client/internal/term/screen"
)

// stallTimeout is how long a write may take before the terminal's output counts as
// stopped. It is well below the silence after which a server drops a client.
const stallTimeout = 500 * time.Millisecond

// spareScreens lets the apps of one process draw on the same few screens, which stay in the processor's cache.
var spareScreens = sync.Pool{New: func() any { return new(screen.Screen) }}

// draw asks for the size each time, so that it never draws at one that the pages
// have not been told of. stale reports that the pages moved on while it waited.
func (a *app) draw(ctx context.Context) (stale bool, err error) {
	if !a.client.NeedsDraw() && !a.repaintWanted {
		return false, nil
	}
	if zoomer, zooms := a.Terminal.(Zoomer); zooms {
		zoomer.Zoom(a.client.Need)
	}
	var format screen.Format
	if a.awaitTerminal(ctx, func() { format, err = a.Terminal.Format() }) || err != nil {
		return true, err
	}
	a.client.Resize(format)
	s := spareScreens.Get().(*screen.Screen)
	defer spareScreens.Put(s)
	s.Reset(format)
	a.client.Draw(s)
	repaint := a.repaintWanted
	a.repaintWanted = false
	stale = a.awaitTerminal(ctx, func() {
		if repaint {
			a.Terminal.Repaint()
		}
		err = a.Terminal.Show(s)
	})
	return stale, err
}

// awaitTerminal makes a call to the terminal, and reports whether it stalled. During a
// stall the link is kept alive, keys wait, and a game that can be paused is paused,
// since the player cannot see it.
func (a *app) awaitTerminal(ctx context.Context, call func()) (stalled bool) {
	if a.NeverStalls {
		call()
		return false
	}
	returned := make(chan struct{})
	a.Panics.Go(func() {
		defer close(returned)
		call()
	})
	select {
	case <-returned:
		return false
	case <-time.After(stallTimeout):
	}
	for !a.done() {
		select {
		case <-returned:
			return true
		default:
			a.client.Pause(time.Now())
			a.Audio.Set(a.client.Sound())
			_ = a.handleNext(ctx, nil, returned) // only a terminal's event can fail
		}
	}
	<-returned
	return true
}
