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
	// Live says that the games are on the live stream. Its moves are confirmed several
	// at a time, so it has no Bunched frames, interval errors or Drift.
	Live bool

	// World says that they are in the world, where each tick is confirmed by itself.
	World bool

	Playing int // games that have had a frame or a snapshot, and go on
	Started int // connections made
	Overdue int // games whose next move is over a second late

	// Lost counts, by cause, the games that ended when they were not meant to.
	Lost map[string]int

	// The rest is since the last Reset.
	Moves     int // frames, or the ticks that the live stream has confirmed
	Checksums int // of the live stream, all of which agreed
	Jumps     int // frames whose head is not next to the previous one, or snapshots and resets that were not due
	Bunched   int // frames that were read together with the next, and so have no time of their own

	// The error of an interval is how far the time between two frames is from
	// the delay that the first one promised.
	P50, P99, Worst time.Duration

	// Drift is the mean, over the games, of their summed errors as a fraction of their time.
	Drift float64

	// These are for the world.
	Missed     int           // ticks that players were not sent
	Crashes    int           // of the players' snakes
	WorldTicks int           // those that were timed against the clock
	Behind     time.Duration // how much longer they took than they should have
	LostTicks  int           // that, in whole ticks

	// The bytes a second of the live stream to one player, without TCP's and IP's headers.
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
	if r.World && r.Missed+r.Jumps > 0 {
		causes = append(causes, fmt.Sprintf("players missed %d ticks, and had %d resets", r.Missed, r.Jumps))
	}
	if r.LostTicks > 0 {
		causes = append(causes, fmt.Sprintf("the world fell %d ticks behind the clock", r.LostTicks))
	}
	if causes == nil {
		return nil
	}
	return errors.New(strings.Join(causes, "; "))
}

func (r Report) String() string {
	games := fmt.Sprintf("%d playing, %d started, %d lost, %d overdue", r.Playing, r.Started, r.LostGames(), r.Overdue)
	if r.World {
		return fmt.Sprintf("%s; %d ticks received, %d missed, %d resets, %d crashes; the world ran %d ticks, %v behind the clock; "+
			"interval error p50 %v, p99 %v, worst %v; bytes a second to a player: mean %.0f, worst %.0f",
			games, r.Moves, r.Missed, r.Jumps, r.Crashes, r.WorldTicks, r.Behind.Round(time.Millisecond),
			r.P50, r.P99, r.Worst.Round(bucketWidth), r.MeanBytes, r.MostBytes)
	}
	if r.Live {
		return fmt.Sprintf("%s; %d moves confirmed, %d jumps, %d checksums", games, r.Moves, r.Jumps, r.Checksums)
	}
	return fmt.Sprintf("%s; %d frames, %d jumps, %d bunched; interval error p50 %v, p99 %v, worst %v; drift %.4f%%",
		games, r.Moves, r.Jumps, r.Bunched, r.P50, r.P99, r.Worst.Round(bucketWidth), 100*r.Drift)
}

// stats accumulates the figures for a Report.
type stats struct {
	Report
	pace      pace
	intervals int
	histogram [buckets]int // of the intervals' errors
}

func (st *stats) addInterval(err time.Duration) {
	st.intervals++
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
	st.Crashes += other.Crashes
	if ticks, behind := other.pace.result(); ticks > st.WorldTicks {
		st.WorldTicks, st.Behind, st.LostTicks = ticks, behind, int(behind/other.pace.delay)
	}
	st.intervals += other.intervals
	st.Worst = max(st.Worst, other.Worst)
	for cause, n := range other.Lost {
		st.Lost[cause] += n
	}
	for i, n := range &other.histogram {
		st.histogram[i] += n
	}
}

// percentile rounds up to a whole bucket.
func (st *stats) percentile(percent int) time.Duration {
	seen, i := 0, 0
	for ; seen*100 < st.intervals*percent; i++ {
		seen += st.histogram[i]
	}
	return time.Duration(i) * bucketWidth
}

func (st *stats) reset() { *st = stats{Report: Report{Started: st.Started, Lost: st.Lost}} }
