// Package crash owns the last moments of a goroutine that panics.
//
// Such a panic would end the program at once, with the terminal still raw. Here
// the main goroutine is told first, so that it can put the terminal back.
package crash

import (
	"fmt"
	"runtime/debug"
	"time"
)

// grace is how long the main goroutine has to end the program itself.
const grace = 5 * time.Second

var reports = make(chan string, 1)

// Go runs f in a goroutine. If f panics, the program still dies of it.
func Go(f func()) {
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				select {
				case reports <- fmt.Sprintf("%v\n\n%s", cause, debug.Stack()):
				default:
				}
				time.Sleep(grace)
				panic(cause)
			}
		}()
		f()
	}()
}

// Reports delivers the first panic, with its stack. The receiver must panic with it.
func Reports() <-chan string { return reports }
