//go:build unix && !linux

package terminal

func awaitForeground(int) {}
