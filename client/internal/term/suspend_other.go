//go:build !linux

package term

import "os"

// CanSuspend says whether Suspend does anything.
const CanSuspend = false

// SuspendSignals are for Linux alone.
var SuspendSignals []os.Signal

// Suspend is for Linux alone.
func (*Console) Suspend() {}

// awaitForeground is for Linux alone.
func awaitForeground(func() bool) error { return nil }
