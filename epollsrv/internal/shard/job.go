package shard

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"netsnake/epollsrv/internal/session"
)

const (
	// stepClaim is how many snakes or seats are taken at a time in a world's step.
	stepClaim = 64

	// claimsPerHelper is the least work that is worth waking a loop for.
	claimsPerHelper = 4
)

// A Job is one shard's work on a row of items, which any number of shards share by claiming a few at a time.
// That needs no lock, since the job's own shard does nothing else meanwhile.
type Job struct {
	len, claimSize int
	work           func(helper *Shard, start, end int)

	claimed   atomic.Int64
	unsettled atomic.Int64  // how many items are being worked on, or may yet be claimed
	settled   chan struct{} // closed once that is 0

	mu     sync.Mutex
	faults []fault
}

// A fault is a panic in a Job. It is kept for the job's own shard, which alone may end a session or a room.
type fault struct {
	session *session.Session // nil if it concerns the whole job
	report  string
}

func newJob(items, claimSize int) *Job {
	j := &Job{len: items, claimSize: claimSize, settled: make(chan struct{})}
	j.unsettled.Store(int64(items))
	return j
}

// Helpers returns how many other shards j has work for.
func (j *Job) Helpers() int { return j.len / (claimsPerHelper * j.claimSize) }

// Help works on the next few items of a Job of any shard's. It reports false if there are no more, or the Job is finished.
func (sh *Shard) Help(j *Job) (more bool) {
	start := int(j.claimed.Add(int64(j.claimSize))) - j.claimSize
	end := min(start+j.claimSize, j.len)
	if start >= end {
		return false
	}
	defer j.settle(end - start)
	defer j.recoverFault(nil)
	j.work(sh, start, end)
	return end < j.len
}

// Finish ends a Job of sh's, once the claims that are under way are done. It returns how many items have been worked on.
func (sh *Shard) Finish(j *Job) (done int) {
	done = min(int(j.claimed.Swap(int64(j.len))), j.len)
	if done < j.len {
		j.settle(j.len - done)
	}
	j.wait()
	for _, f := range j.faults {
		if f.session == nil {
			panic(f.report)
		}
		f.session.Fail(f.report)
		sh.setTimer(f.session)
	}
	return done
}

// forEach is a game.ForEach, which offers its work to other shards.
func (sh *Shard) forEach(items int, work func(i int)) {
	j := newJob(items, stepClaim)
	j.work = func(_ *Shard, start, end int) {
		for i := start; i < end; i++ {
			work(i)
		}
	}
	sh.Offer(j)
	for more := true; more; {
		more = sh.Help(j)
	}
	sh.Finish(j)
}

func (j *Job) settle(items int) {
	if j.unsettled.Add(int64(-items)) == 0 {
		close(j.settled)
	}
}

// wait spins first. A claim is done within microseconds, but a thread that sleeps may lose its processor for milliseconds.
func (j *Job) wait() {
	const spins = 1 << 20 // about 0.3 ms
	for range spins {
		if j.unsettled.Load() == 0 {
			return
		}
	}
	<-j.settled
}

// recoverFault must be deferred.
func (j *Job) recoverFault(s *session.Session) {
	if value := recover(); value != nil {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.faults = append(j.faults, fault{s, fmt.Sprintf("%v\n%s", value, debug.Stack())})
	}
}
