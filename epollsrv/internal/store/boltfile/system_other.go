//go:build !linux

package boltfile

import "os"

// unlock has nothing to do, since the server runs only on Linux.
func unlock(*os.File) {}

func inheritOwner(_, _ *os.File) {}
