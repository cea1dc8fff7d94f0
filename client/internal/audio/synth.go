package audio

import (
	"math"
	"strings"
	"time"
)

// SampleRate is in samples a second. Samples are mono, 16 bits, little-endian.
const SampleRate = 22050

// A timbre is the strength of each odd harmonic. Summing sines, where a square
// wave would do, keeps the high notes from aliasing.
type timbre []float64

var (
	pure  = timbre{1}
	round = timbre{0.85, -0.15}
	reedy = timbre{0.85, 0.22, 0.09}
)

// A note lasts from one sample up to another. A rest has no pitch.
type note struct {
	from, to int
	hertz    float64
}

// A voice plays one note at a time.
type voice struct {
	steps    []*note // the note that sounds in each
	stepSize int     // in samples
	loudness float64
	timbre   timbre
}

// newVoice reads a score of equal steps: a note such as C5 or F#4, "-" to hold
// it, or "." to rest.
func newVoice(step time.Duration, loudness float64, t timbre, score string) voice {
	v := voice{stepSize: int(step * SampleRate / time.Second), loudness: loudness, timbre: t}
	var n *note
	for i, name := range strings.Fields(score) {
		if name != "-" {
			n = &note{from: i * v.stepSize, hertz: pitch(name)}
		}
		n.to = (i + 1) * v.stepSize
		v.steps = append(v.steps, n)
	}
	return v
}

func pitch(name string) float64 {
	if name == "." {
		return 0
	}
	semitone := strings.IndexByte("C D EF G A B", name[0]) + strings.Count(name, "#")
	octave := int(name[len(name)-1] - '0')
	return 440 * math.Exp2(float64(12*(octave-4)+semitone-9)/12)
}

func (v *voice) sample(at int) (level float64) {
	const attack, release, decaySeconds = 0.004 * SampleRate, 0.03 * SampleRate, 0.5
	if at/v.stepSize >= len(v.steps) {
		return 0
	}
	n := v.steps[at/v.stepSize]
	seconds := float64(at-n.from) / SampleRate
	// Each odd harmonic follows from the two before it, which saves a sine: sin(a+2x) = 2 cos(2x) sin(a) - sin(a-2x).
	sine := math.Sin(2 * math.Pi * n.hertz * seconds)
	twiceCosine, previous := 2-4*sine*sine, -sine
	for _, strength := range v.timbre {
		level += strength * sine
		sine, previous = twiceCosine*sine-previous, sine
	}
	// A note that began or ended at once would click.
	envelope := min(float64(at-n.from)/attack, float64(n.to-at)/release, 1) / (1 + seconds/decaySeconds)
	return level * envelope * v.loudness
}

// A tune is voices that play together.
type tune []voice

func (t tune) length() int { return len(t[0].steps) * t[0].stepSize }

func (t tune) sample(at int) (level float64) {
	for i := range t {
		level += t[i].sample(at)
	}
	return level
}

// An Effect is a sound that plays once.
type Effect uint8

// The effects.
const (
	Beep Effect = iota // a beat of the countdown
	Eat
	Whoosh // the snake dashes
	Cheer  // a rival has crashed into it
	Skid   // the snake stands in place of a crash
	Lose
	Win
)

// The loudness of all that can play at once adds up to less than 1.
var effects = [...]tune{
	Beep:   {newVoice(90*time.Millisecond, 0.16, pure, "A5")},
	Eat:    {newVoice(60*time.Millisecond, 0.30, pure, "C6 G6 -")},
	Whoosh: {newVoice(30*time.Millisecond, 0.18, round, "C4 G4 C5 G5 C6")},
	Cheer:  {newVoice(70*time.Millisecond, 0.24, reedy, "G5 C6 E6 G6 - -")},
	Skid:   {newVoice(45*time.Millisecond, 0.22, reedy, "E5 . E5 C5")},
	Lose: {
		newVoice(170*time.Millisecond, 0.24, reedy, "G4 F#4 F4 E4 D#4 - - . D4 . C4 - - - - -"),
		newVoice(170*time.Millisecond, 0.20, round, "C3 -   -  -  G#2 - - . G2 . C3 - - - - -"),
	},
	Win: {
		newVoice(120*time.Millisecond, 0.22, reedy, "C5 E5 G5 C6 - G5 A5 B5 D6 - B5 D6 E6 - - - - - - -"),
		newVoice(120*time.Millisecond, 0.20, round, "C3 -  -  -  - F3 -  -  G3 - -  -  C3 - - - - - - -"),
	},
}

// music is sixteen bars in A minor, which repeat.
var music = tune{
	newVoice(200*time.Millisecond, 0.13, reedy, `
		A4 .  C5 E5 -  D5 C5 .    A4 .  C5 F5 -  E5 C5 .    G4 .  C5 E5 -  G5 E5 C5   D5 -  B4 G4 -  .  .  .
		A4 .  C5 E5 -  D5 C5 .    F5 -  E5 C5 -  A4 C5 .    E5 D5 C5 G4 -  C5 D5 E5   D5 -  -  .  B4 .  G4 .
		F5 .  F5 E5 -  C5 A4 .    G5 .  G5 F5 -  D5 B4 .    E5 .  G5 E5 -  B4 D5 .    C5 -  E5 A4 -  .  .  .
		F4 A4 C5 F5 -  E5 D5 C5   B4 D5 G5 -  F5 E5 D5 .    C5 .  E5 C5 B4 .  D5 B4   A4 -  -  -  .  .  .  .`),
	newVoice(400*time.Millisecond, 0.15, round, `
		A2 E3 A2 E3   F2 C3 F2 C3   C3 G3 C3 G3   G2 D3 G2 B2
		A2 E3 A2 E3   F2 C3 F2 C3   C3 G3 C3 G3   G2 D3 G2 D3
		F2 C3 F3 C3   G2 D3 G3 D3   E2 B2 E3 B2   A2 E3 A3 E3
		F2 C3 F3 C3   G2 D3 G3 D3   A2 E3 E2 B2   A2 E3 A2 .`),
}
