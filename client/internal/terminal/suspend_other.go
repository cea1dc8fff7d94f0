//go:build !linux

package terminal

// CanSuspend says whether Suspend does anything.
const CanSuspend = false

// Suspend is for Linux alone.
func Suspend() {}

// InBackground is for Linux alone.
func InBackground() bool { return false }
