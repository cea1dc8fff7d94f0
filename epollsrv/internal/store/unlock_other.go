//go:build !linux

package store

import "os"

// unlock has nothing to do, since the server runs only on Linux.
func unlock(*os.File) {}
