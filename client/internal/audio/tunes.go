package audio

import "time"

// An Effect is a sound that plays once.
type Effect uint8

// The effects.
const (
	Beep Effect = iota // a beat of the countdown
	Eat
	Lose
	Win
)

// The loudness of all that can play at once adds up to less than 1.
var effects = [...]tune{
	Beep: {newVoice(90*time.Millisecond, 0.16, pure, "A5")},
	Eat:  {newVoice(60*time.Millisecond, 0.30, pure, "C6 G6 -")},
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
