package term

import "time"

const (
	// byteRate is a second's budget for each cell of the screen: 11.5 KB at 80x24.
	byteRate = 6

	// burstTime is how far the output may run ahead of that rate.
	burstTime = 100 * time.Millisecond
)

// A budget is a leaky bucket of the bytes that are written to the terminal.
type budget struct{ emptyAt time.Time }

func (b *budget) spend(bytes, cells int, now time.Time) {
	if b.emptyAt.Before(now) {
		b.emptyAt = now
	}
	b.emptyAt = b.emptyAt.Add(time.Duration(bytes) * time.Second / time.Duration(byteRate*max(cells, 1)))
	if latest := now.Add(time.Second); b.emptyAt.After(latest) { // a long excess is not made up for later
		b.emptyAt = latest
	}
}

func (b *budget) exceeded(now time.Time) bool { return b.emptyAt.Sub(now) > burstTime }
