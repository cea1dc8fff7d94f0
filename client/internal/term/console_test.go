package term

import (
	"testing"
	"testing/synctest"

	"netsnake/client/internal/app"
)

// The app draws once for all the events that are waiting, so they must be able to wait.
func TestInputIsReadAheadOfTheApp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		raw := newRawMode()
		defer close(raw.closing)
		go func() {
			for range 50_000 {
				raw.post(app.Event{Key: 'x'})
			}
		}()
		synctest.Wait()
		if len(raw.events) < 1000 {
			t.Errorf("only %d events are waiting", len(raw.events))
		}
	})
}
