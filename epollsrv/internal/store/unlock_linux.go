package store

import (
	"os"
	"syscall"
)

// unlock frees bbolt's lock, which outlives a close for as long as the file is mapped.
func unlock(f *os.File) { _ = syscall.Flock(int(f.Fd()), syscall.LOCK_UN) }
