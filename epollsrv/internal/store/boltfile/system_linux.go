package boltfile

import (
	"os"
	"syscall"
)

// unlock frees bbolt's lock, which outlives a close for as long as the file is mapped.
func unlock(f *os.File) { _ = syscall.Flock(int(f.Fd()), syscall.LOCK_UN) }

// inheritOwner gives a file that root makes to its folder's owner, so that a server's own user can open it.
func inheritOwner(file, folder *os.File) {
	var owner syscall.Stat_t
	if os.Geteuid() == 0 && syscall.Fstat(int(folder.Fd()), &owner) == nil {
		_ = file.Chown(int(owner.Uid), int(owner.Gid)) // some file systems have no owners
	}
}
