package socket

import (
	"errors"
	"testing"

	"golang.org/x/sys/unix"
)

// failing stands in for accept4, which loopback cannot be made to fail in these ways.
func failing(times int, errno unix.Errno) func() (Conn, unix.Errno) {
	return func() (Conn, unix.Errno) {
		times--
		if times >= 0 {
			return -1, errno
		}
		return 7, 0
	}
}

func TestAcceptSkipsAConnectionThatHasFailed(t *testing.T) {
	for _, errno := range []unix.Errno{
		unix.ENETDOWN, unix.EPROTO, unix.ENOPROTOOPT, unix.EHOSTDOWN, unix.ENONET, unix.EHOSTUNREACH, unix.EOPNOTSUPP, unix.ENETUNREACH,
		unix.ECONNABORTED, unix.ECONNRESET, unix.ETIMEDOUT, unix.EPERM, unix.EINTR,
	} {
		if conn, err := retryAccept(failing(3, errno)); conn != 7 || err != nil {
			t.Errorf("after %v: got %d and %v", errno, conn, err)
		}
	}
}

func TestAcceptReportsAFailureThatLasts(t *testing.T) {
	for errno, times := range map[unix.Errno]int{unix.EMFILE: 1, unix.ENOBUFS: 1, unix.EPERM: 1 << 20} {
		if _, err := retryAccept(failing(times, errno)); !errors.Is(err, errno) {
			t.Errorf("after %v: got %v", errno, err)
		}
	}
}
