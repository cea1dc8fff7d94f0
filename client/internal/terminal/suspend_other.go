//go:build !linux

package terminal

// CanSuspend says whether Suspend does anything.
const CanSuspend = false

// Suspend is for Linux alone.
func Suspend() {}
