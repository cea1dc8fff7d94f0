// Package panics owns passing a panic from a background goroutine to the one
// that is in charge.
//
// Left alone, such a panic would end the process at once, with the terminal still
// raw. The package has no global state, and does not know what the goroutines do.
package panics

import (
	"fmt"
	"runtime/debug"
	"sync"
)

// A Catcher starts goroutines, and keeps the first panic among them. Its owner
// must watch Caught, clean up, and then call Repanic.
type Catcher struct {
	once   sync.Once
	caught chan struct{}
	report string // set before caught is closed
}

// NewCatcher returns a Catcher that has caught nothing.
func NewCatcher() *Catcher { return &Catcher{caught: make(chan struct{})} }

// Go runs f in a goroutine.
func (c *Catcher) Go(f func()) {
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				c.once.Do(func() {
					c.report = fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
					close(c.caught)
				})
			}
		}()
		f()
	}()
}

// Caught is closed once a goroutine has panicked.
func (c *Catcher) Caught() <-chan struct{} { return c.caught }

// Repanic panics with the value and the stack of the panic that was caught, if any.
func (c *Catcher) Repanic() {
	select {
	case <-c.caught:
		panic(c.report)
	default:
	}
}
