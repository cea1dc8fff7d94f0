package poller

import (
	"os"
	"slices"
	"testing"
	"time"
)

func open(t *testing.T) (p *Poller, r, w *os.File) {
	t.Helper()
	p, err := New()
	if err != nil {
		t.Fatal(err)
	}
	r, w, err = os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Close(); r.Close(); w.Close() })
	return p, r, w
}

func expect(t *testing.T, p *Poller, err error, want ...Event) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if got, woken, err := p.Wait(0); !slices.Equal(got, want) || woken || err != nil {
		t.Fatalf("Wait(0) = %v, %t, %v, want %v", got, woken, err, want)
	}
}

func TestEventsCarryTheirTokens(t *testing.T) {
	p, r, w := open(t)
	reader, writer := Token{Index: 3, Generation: -7}, Token{Index: 3, Generation: 8}
	expect(t, p, p.Add(int(r.Fd()), reader, Read))
	expect(t, p, p.Add(int(w.Fd()), writer, Write), Event{writer, Write})
	expect(t, p, p.Modify(int(w.Fd()), writer, Read))

	_, err := w.WriteString("x")
	expect(t, p, err, Event{reader, Read})
	expect(t, p, nil, Event{reader, Read}) // until it is read
	p.Remove(int(r.Fd()))
	expect(t, p, nil)

	expect(t, p, r.Close(), Event{writer, Read | Write}) // broken
}

func TestWakeEndsOneWait(t *testing.T) {
	p, _, _ := open(t)
	p.Wake()
	p.Wake()
	if events, woken, err := p.Wait(Forever); len(events) != 0 || !woken || err != nil {
		t.Errorf("Wait = %v, %t, %v, want only woken", events, woken, err)
	}
	expect(t, p, nil)
}

// A signal may end a wait early, but rounding down would end every one.
func TestShortTimeoutDoesNotSpin(t *testing.T) {
	p, _, _ := open(t)
	const timeout = 900 * time.Microsecond
	waits := 0
	for start := time.Now(); time.Since(start) < 10*timeout; waits++ {
		if _, _, err := p.Wait(timeout); err != nil {
			t.Fatal(err)
		}
	}
	if waits > 100 {
		t.Errorf("%d waits fitted in the time of 10", waits)
	}
}
