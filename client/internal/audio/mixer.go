package audio

import (
	"encoding/binary"
	"math"
)

// A Level says what may be heard.
type Level uint8

// The levels.
const (
	Muted   Level = iota
	Effects       // and no music
	Music         // and effects
)

// trailingSilence is how many samples of silence follow the last sound. They let the
// device play out what it holds, and keep it open between the beats of a countdown.
const trailingSilence = SampleRate

// A mixer is what is playing, and how far each sound has got.
type mixer struct {
	level    Level
	musicAt  int
	fade     float64 // the music's volume, which glides to avoid a click
	effect   tune    // a new one cuts the last one short
	effectAt int
	quiet    int // samples of silence still to play
}

func (m *mixer) set(level Level) {
	m.level = level
	if level == Muted {
		m.effect, m.fade, m.quiet = nil, 0, 0
	}
}

func (m *mixer) play(e Effect) {
	if m.level == Muted {
		return
	}
	m.effect, m.effectAt = effects[e], 0
	if e == Lose || e == Win {
		m.musicAt = 0 // the next game starts from the top
	}
}

func (m *mixer) sounding() bool { return m.level == Music || m.fade > 0 || m.effect != nil }

func (m *mixer) active() bool { return m.sounding() || m.quiet > 0 }

func (m *mixer) fill(chunk []byte) {
	const glide = 1.0 / (0.02 * SampleRate)
	for i := 0; i < len(chunk); i += 2 {
		m.quiet--
		if m.sounding() {
			m.quiet = trailingSilence
		}
		if m.level == Music {
			m.fade = min(m.fade+glide, 1)
		} else {
			m.fade = max(m.fade-glide, 0)
		}
		var sample float64
		if m.fade > 0 {
			sample = m.fade * music.sample(m.musicAt)
			m.musicAt = (m.musicAt + 1) % music.length()
		}
		if m.effect != nil {
			sample += m.effect.sample(m.effectAt)
			m.effectAt++
			if m.effectAt == m.effect.length() {
				m.effect = nil
			}
		}
		binary.LittleEndian.PutUint16(chunk[i:], uint16(int16(sample*math.MaxInt16)))
	}
}
