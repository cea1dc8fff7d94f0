// Package pace owns the timing that solo and shared games have in common.
//
// It reads no clock.
package pace

import "time"

// A countdown is long enough to find the snake, and too short to sit through.
const (
	Beats    = 3
	BeatTime = 400 * time.Millisecond
)

// slack is lateness that is never a stall: a loop counts in whole milliseconds.
const slack = 2 * time.Millisecond

// Next returns the deadline that follows one which was met at now.
//
// Counting from the deadline, not from now, keeps small delays from adding up.
// After a stall that would give two moves in quick succession, which no player
// could steer, so the lost time is written off.
func Next(deadline, now, delay time.Duration) time.Duration {
	if now-deadline > max(delay/2, slack) {
		return now + delay
	}
	return deadline + delay
}
