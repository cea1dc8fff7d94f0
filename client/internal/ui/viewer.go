package ui

import (
	"math"
	"time"

	"netsnake/client/internal/play"
	"netsnake/client/internal/term/key"
)

const (
	// firstBoardShown is time to find the snake in, since a replay has no countdown.
	firstBoardShown = 800 * time.Millisecond

	// A seek goes by a twentieth of the replay, or by leastSeek if that is more.
	leastSeek, seeksToEnd = 5 * time.Second, 20

	// workPerTick is how much playback is done before keys are read again: see play.Playback.Work.
	workPerTick = 1 << 19

	// leastFrameGap keeps a fast replay from drawing more often than anybody can see.
	leastFrameGap = 30 * time.Millisecond

	// The speeds are powers of two.
	slowestPower, fastestPower = -2, 5
)

// A viewerPage plays a replay.
type viewerPage struct {
	basePage
	back   page
	replay *play.Replay

	shown         *play.Playback
	seek          *seek // nil unless one is under way
	wantsLastLife bool  // a seek to it will start once the replay has been measured
	paused        bool
	power         int       // the speed is 2 to this power
	stepAt        time.Time // when the next step is due
	motion        motion
}

// A seek plays up to a step or a time, whichever comes first. A game cannot be
// played backwards, so one that goes back starts from the beginning, out of sight.
type seek struct {
	playback *play.Playback
	steps    int
	time     time.Duration
}

func newViewerPage(s *shell, r *play.Replay, back page) *viewerPage {
	return &viewerPage{basePage: basePage{s}, back: back, replay: r, shown: r.Play(), stepAt: s.now.Add(firstBoardShown)}
}

// still reports whether the board stays as it is until a key is pressed.
func (p *viewerPage) still() bool { return p.paused || p.shown.Done }

func (p *viewerPage) toggles(k key.Key) bool { return k == key.Pause || isConfirm(k) }

func (p *viewerPage) press(k key.Key) {
	p.wantsLastLife = false
	switch step := horizontalStep(k); {
	case k == key.Escape || k == key.EndGame:
		p.show(p.back)
	case k == key.Again, p.toggles(k) && p.shown.Done:
		p.paused = false
		p.seekTo(0)
	case p.toggles(k):
		p.paused, p.stepAt = !p.paused, p.now.Add(p.stepTime())
	case k == key.Up || k == key.Down:
		p.changeSpeed(k == key.Up)
	case step != 0 && p.still():
		p.paused = true
		p.stepBy(step)
	case step != 0:
		p.seekBy(step)
	}
}

func (p *viewerPage) changeSpeed(faster bool) {
	if faster {
		p.power = min(p.power+1, fastestPower)
	} else {
		p.power = max(p.power-1, slowestPower)
	}
	if due := p.now.Add(p.stepTime()); due.Before(p.stepAt) {
		p.stepAt = due
	}
}

func (p *viewerPage) speed() float64 { return math.Ldexp(1, p.power) }

func (p *viewerPage) stepTime() time.Duration {
	return time.Duration(float64(p.shown.StepTime()) / p.speed())
}

// stepBy and seekBy count from where any seek under way is going, so that no key press is lost.
func (p *viewerPage) stepBy(steps int) {
	from := p.shown.Steps
	if p.seek != nil && p.seek.steps != math.MaxInt {
		from = p.seek.steps
	}
	to := max(from+steps, 0)
	if p.replay.Measured() {
		to = min(to, p.replay.Steps)
	}
	p.startSeek(to, math.MaxInt64)
}

func (p *viewerPage) seekBy(direction int) {
	from := p.shown.Time
	if p.seek != nil && p.seek.time != math.MaxInt64 {
		from = p.seek.time
	}
	if p.replay.Measured() {
		from = min(from, p.replay.Length)
	}
	p.seekTo(max(from+time.Duration(direction)*max(leastSeek, p.replay.Length/seeksToEnd), 0))
}

func (p *viewerPage) seekTo(t time.Duration) { p.startSeek(math.MaxInt, t) }

// seekLastLife goes to the player's last life, in a room where it stayed for several.
func (p *viewerPage) seekLastLife() {
	p.wantsLastLife = p.shown.Game().Joined.Stay && !p.replay.Measured()
	if !p.wantsLastLife {
		p.seekTo(p.replay.LastLife)
	}
}

func (p *viewerPage) startSeek(steps int, t time.Duration) {
	from := p.shown
	if p.seek != nil {
		from = p.seek.playback
	}
	if from.Steps > steps || from.Time > t {
		from = p.replay.Play()
	}
	p.seek = &seek{from, steps, t}
	p.continueSeek()
}

func (p *viewerPage) continueSeek() {
	s := p.seek
	for limit := s.playback.Work + workPerTick; s.playback.Steps < s.steps && s.playback.Time < s.time && s.playback.Step(); {
		if s.playback.Work > limit {
			return
		}
	}
	p.shown, p.seek, p.motion = s.playback, nil, motion{}
	p.stepAt = p.now.Add(p.stepTime())
	if s.time == 0 {
		p.stepAt = p.now.Add(firstBoardShown)
	}
}

func (p *viewerPage) tick() {
	p.replay.Measure(workPerTick)
	if p.wantsLastLife {
		p.seekLastLife()
		return
	}
	if p.seek != nil {
		p.continueSeek()
		return
	}
	if p.now.Sub(p.stepAt) > time.Second { // the terminal has been stopped, or cannot keep up
		p.stepAt = p.now
	}
	for limit := p.shown.Work + workPerTick; !p.still() && !p.now.Before(p.stepAt) && p.shown.Work < limit; {
		p.step()
		p.stepAt = p.stepAt.Add(p.stepTime())
	}
}

// step has the effects of a game, at the game's own speed only.
func (p *viewerPage) step() {
	p.shown.Step()
	if p.power != 0 {
		return
	}
	for _, e := range p.shown.Events {
		p.motion.react(e, p.shown.Game(), p.shell)
	}
}

func (p *viewerPage) pause() { p.paused = true }

func (p *viewerPage) prepareSuspend() bool {
	p.pause()
	return true
}

func (p *viewerPage) status() status {
	deadlines := p.motion.deadlines()
	switch soon := p.now.Add(leastFrameGap); {
	case p.seek != nil || !p.replay.Measured():
		deadlines = append(deadlines, p.now.Add(time.Nanosecond))
	case p.still():
	case p.stepTime() < leastFrameGap || !p.stepAt.After(p.now):
		deadlines = append(deadlines, soon)
	default:
		deadlines = append(deadlines, p.stepAt)
	}
	return status{deadlines: deadlines}
}
