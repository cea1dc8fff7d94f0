// Package speaker owns the ways to this machine's speakers, without cgo: a pipe to
// a player program on Linux, and waveOut on Windows.
//
// It knows nothing of tunes or mixing.
package speaker

import (
	"slices"

	"netsnake/client/internal/sound"
)

// Devices returns the devices to try, the best first.
func Devices() []sound.Device { return slices.Clone(devices) }
