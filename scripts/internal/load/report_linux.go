package load

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// The histogram of interval errors. Its last bucket takes everything over 2 s.
const (
	bucketWidth = 10 * time.Microsecond
	buckets     = 200_000
)

// A Report holds a Generator's results.
type Report struct {
	Playing int // games that have had a frame or a snapshot, and go on
	Started int // connections made
	Overdue int // games whose next move is over a second late

	// Lost counts, by cause, the games that ended when they were not meant to.
	Lost map[string]int

	// The rest is since the last Reset.
	Moves     int // frames, or the ticks that the live stream has confirmed
	Checksums int // of the live stream, all of which agreed
	Jumps     int // frames whose head is not next to the previous one, or snapshots that were not due
	Crashes   int // of snakes on the live stream

	// On the live stream, a turn has landed if the server made it on the cell where the player chose it.
	Turns, Landed int

	// Only frames and a world's ticks are timed. The other live games confirm several moves at once.
	Intervals int // those that were timed
	Bunched   int // moves that were read together with the next, and so have no time of their own

	// The error of an interval is how far the time between two moves is from
	// the delay that the first one promised.
	P50, P99, Worst time.Duration

	// Drift is the mean, over the games, of their summed errors as a fraction of their time.
	Drift float64

	// These are for the world.
	Missed     int           // ticks that players were not sent
	Resets     int           // of their windows, but for the first
	WorldTicks int           // those that were timed against the clock
	Behind     time.Duration // how much longer they took than they should have
	LostTicks  int           // that, in whole ticks
	Dashes     int

	// A wait lasts from when a world's tick is due until its update has arrived, less the shortest there has been.
	// It is known only for the last update of a read.
	MedianWait, LongestWait time.Duration

	// The bytes a second to one player, without TCP's and IP's headers.
	MeanBytes, MostBytes float64
}

// LostGames adds up Lost.
func (r Report) LostGames() (n int) {
	for _, count := range r.Lost {
		n += count
	}
	return n
}

// Err says how many games are lost or overdue and why, and what a world has skipped. It is nil if all is well.
func (r Report) Err() error {
	var causes []string
	for _, cause := range slices.Sorted(maps.Keys(r.Lost)) {
		causes = append(causes, fmt.Sprintf("%d lost: %s", r.Lost[cause], cause))
	}
	if r.Overdue > 0 {
		causes = append(causes, fmt.Sprintf("%d overdue: the server is silent", r.Overdue))
	}
	if r.Missed+r.Resets > 0 {
		causes = append(causes, fmt.Sprintf("players missed %d ticks, and had %d resets", r.Missed, r.Resets))
	}
	if r.LostTicks > 0 {
		causes = append(causes, fmt.Sprintf("the world fell %d ticks behind the clock", r.LostTicks))
	}
	if causes == nil {
		return nil
	}
	return errors.New(strings.Join(causes, "; "))
}

// String leaves out the figures that the kind of game does not have.
func (r Report) String() string {
	text := fmt.Sprintf("%d playing, %d started, %d lost, %d overdue; %d moves confirmed, %d jumps",
		r.Playing, r.Started, r.LostGames(), r.Overdue, r.Moves, r.Jumps)
	if r.Checksums > 0 {
		text += fmt.Sprintf(", %d checksums", r.Checksums)
	}
	if r.Turns > 0 {
		text += fmt.Sprintf("; %d of %d turns landed, %d crashes", r.Landed, r.Turns, r.Crashes)
	}
	if r.Intervals > 0 {
		text += fmt.Sprintf("; interval error p50 %v, p99 %v, worst %v, %d bunched; drift %.4f%%",
			r.P50, r.P99, r.Worst.Round(bucketWidth), r.Bunched, 100*r.Drift)
	}
	if r.WorldTicks > 0 {
		text += fmt.Sprintf("; the world ran %d ticks, %v behind the clock, %d missed, %d resets",
			r.WorldTicks, r.Behind.Round(time.Millisecond), r.Missed, r.Resets)
	}
	if r.LongestWait > 0 {
		text += fmt.Sprintf("; %d dashes; from a tick to its update: median %v, longest %v", r.Dashes, r.MedianWait, r.LongestWait)
	}
	return text + fmt.Sprintf("; bytes a second to a player: mean %.0f, worst %.0f", r.MeanBytes, r.MostBytes)
}

// stats accumulates the figures for a Report.
type stats struct {
	Report
	pace      pace
	histogram [buckets]int // of the intervals' errors
	waits     [1000]int    // by the millisecond
	origin    time.Time    // when tick 0 would have arrived, with the shortest wait so far
}

func (st *stats) addTick(tick int, arrived time.Time, delay time.Duration) {
	st.pace.add(tick, arrived, delay)
	origin := arrived.Add(-time.Duration(tick) * delay)
	if st.origin.IsZero() || origin.Before(st.origin) {
		st.origin = origin
	}
	st.waits[min(int(origin.Sub(st.origin).Milliseconds()), len(st.waits)-1)]++
}

func (st *stats) addInterval(err time.Duration) {
	st.Intervals++
	st.histogram[min(err.Abs()/bucketWidth, buckets-1)]++
	st.Worst = max(st.Worst, err.Abs())
}

func (st *stats) add(other *stats) {
	st.Started += other.Started
	st.Moves += other.Moves
	st.Checksums += other.Checksums
	st.Jumps += other.Jumps
	st.Bunched += other.Bunched
	st.Missed += other.Missed
	st.Resets += other.Resets
	st.Crashes += other.Crashes
	st.Dashes += other.Dashes
	st.Turns += other.Turns
	st.Landed += other.Landed
	if ticks, behind := other.pace.result(); ticks > st.WorldTicks {
		st.WorldTicks, st.Behind, st.LostTicks = ticks, behind, int(behind/other.pace.delay)
	}
	st.Intervals += other.Intervals
	st.Worst = max(st.Worst, other.Worst)
	for cause, n := range other.Lost {
		st.Lost[cause] += n
	}
	for i, n := range &other.histogram {
		st.histogram[i] += n
	}
	for i, n := range &other.waits {
		st.waits[i] += n
	}
}

// percentile returns the upper end of the bucket by which a histogram has that share of its counts.
func percentile(histogram []int, width time.Duration, percent int) time.Duration {
	all, buckets := 0, 0
	for _, n := range histogram {
		all += n
	}
	for seen := 0; seen*100 < all*percent; buckets++ {
		seen += histogram[buckets]
	}
	return time.Duration(buckets) * width
}

func (st *stats) reset() { *st = stats{Report: Report{Started: st.Started, Lost: st.Lost}} }
