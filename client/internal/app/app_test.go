package app

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/link"
	"netsnake/client/internal/panics"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/epollsrv"
	"netsnake/wire"
)

// A fakePlayer is one app's terminal, store and audio.
type fakePlayer struct {
	format screen.Format
	events chan Event
	shown  chan string // the newest screen

	draws, repaints atomic.Int32
	stopped         atomic.Pointer[chan struct{}] // Show waits until that is closed

	mu      sync.Mutex
	state   saved.State
	effects []audio.Effect
	open    bool
}

func (p *fakePlayer) Open() error                    { p.open = true; return nil }
func (p *fakePlayer) Close()                         { p.open = false }
func (p *fakePlayer) Suspend()                       {}
func (p *fakePlayer) Events() <-chan Event           { return p.events }
func (p *fakePlayer) Format() (screen.Format, error) { return p.format, nil }
func (p *fakePlayer) Repaint()                       { p.repaints.Add(1) }
func (p *fakePlayer) Set(audio.Level)                {}
func (p *fakePlayer) Play(e audio.Effect)            { p.effects = append(p.effects, e) }
func (p *fakePlayer) Load() saved.Report             { return p.Update() }

func (p *fakePlayer) Show(s *screen.Screen) error {
	if stopped := p.stopped.Load(); stopped != nil {
		<-*stopped
	}
	p.draws.Add(1)
	select {
	case <-p.shown:
	default:
	}
	p.shown <- s.String()
	return nil
}

func (p *fakePlayer) Update(changes ...saved.Change) saved.Report {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, change := range changes {
		change(&p.state)
	}
	return saved.Report{State: p.state, Saved: true}
}

// A runningApp is an app in a goroutine of its own.
type runningApp struct {
	*fakePlayer
	t     *testing.T
	ended chan error // Run's result, or its panic
}

func startApp(t *testing.T, width int, dial link.Dialer, changes ...func(*Config)) runningApp {
	p := &fakePlayer{format: screen.Format{Width: width, Height: 24}, events: make(chan Event, 1<<16), shown: make(chan string, 1)}
	config := Config{Terminal: p, Dial: dial, Store: p, Audio: p, Panics: panics.NewCatcher(), Warn: func(w error) { t.Error(w) }}
	config.Request.Stated.Dialect = wire.DefaultDialect()
	for _, change := range changes {
		change(&config)
	}
	a := runningApp{p, t, make(chan error, 1)}
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				a.ended <- fmt.Errorf("panic: %v", cause)
			}
		}()
		a.ended <- config.Run(t.Context())
	}()
	return a
}

func (a runningApp) press(keys ...key.Key) {
	for _, k := range keys {
		a.events <- Event{Key: k}
	}
}

// giveUp bounds a wait in a test that is failing.
const giveUp = 30 * time.Second

func (a runningApp) await(text string) {
	a.t.Helper()
	for last, timeout := "", time.After(giveUp); !strings.Contains(last, text); {
		select {
		case last = <-a.shown:
		case err := <-a.ended:
			a.t.Fatalf("the app ended with %v before it showed %q", err, text)
		case <-timeout:
			a.t.Fatalf("no %q in:\n%s", text, last)
		}
	}
}

func (a runningApp) result() error {
	a.t.Helper()
	select {
	case err := <-a.ended:
		if a.open {
			a.t.Error("the terminal was left open")
		}
		return err
	case <-time.After(giveUp):
		a.t.Fatal("the app did not end")
		return nil
	}
}

func dialLocal(context.Context, link.Target) (net.Conn, error) {
	config := epollsrv.DefaultConfig()
	config.Delay, config.MinDelay = 10*time.Millisecond, 10*time.Millisecond
	return epollsrv.Local(config)
}

func TestTwoAppsPlayAtOnce(t *testing.T) {
	wrap, solo := startApp(t, 80, dialLocal), startApp(t, 40, dialLocal)
	wrap.press(key.Right, key.Enter) // with no walls, this game goes on until it is left
	solo.press('m', key.Enter)

	solo.await("You hit the wall.")
	solo.press('q')
	if err := solo.result(); err != nil || !slices.Contains(solo.effects, audio.Lose) {
		t.Errorf("the solo game ended with %v and the sounds %v", err, solo.effects)
	}

	wrap.await("p pause")
	wrap.press('p', 'x')
	wrap.await("You left the game.")
	wrap.press('q')
	if err := wrap.result(); err != nil || slices.Contains(wrap.effects, audio.Lose) {
		t.Errorf("the wrap game ended with %v and the sounds %v", err, wrap.effects)
	}
	if wrap.state.Options != (saved.Options{Mode: wire.Wrap}) || solo.state.Options != (saved.Options{Mute: true}) {
		t.Errorf("the apps saved %+v and %+v", wrap.state.Options, solo.state.Options)
	}
}

func TestPanicInOneAppLeavesAnotherRunning(t *testing.T) {
	healthy := startApp(t, 80, dialLocal)
	faulty := startApp(t, 80, func(context.Context, link.Target) (net.Conn, error) { panic("a planted bug") })
	healthy.await("Play here")

	faulty.press(key.Enter)
	if err := faulty.result(); err == nil || !strings.HasPrefix(err.Error(), "panic: a planted bug") {
		t.Errorf("the faulty app ended with %v", err)
	}
	healthy.press(key.Up, key.Up, key.Enter)
	healthy.await("Eat to grow")
	healthy.press('q')
	if err := healthy.result(); err != nil {
		t.Error(err)
	}
}
