package saved

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/synctest"

	"golang.org/x/sys/unix"
)

func TestRelativeConfigHomeIsIgnored(t *testing.T) {
	t.Setenv("HOME", "/home/ann")
	for value, want := range map[string]File{
		"relative": "/home/ann/.config/netsnake/state.json",
		"~/conf":   "/home/ann/.config/netsnake/state.json",
		"":         "/home/ann/.config/netsnake/state.json",
		"/conf":    "/conf/netsnake/state.json",
	} {
		t.Setenv("XDG_CONFIG_HOME", value)
		if got, err := DefaultFile(); got != want {
			t.Errorf("%q: got %q, %v", value, got, err)
		}
	}
}

// Release 1.0.0 takes flock(2) on state.json.lock, and may run beside this one.
func TestLockIsThatOfTheFirstRelease(t *testing.T) {
	f := newFile(t, `{"version": 1}`)
	theirs, err := os.Create(string(f) + ".lock")
	must(t, err)
	defer theirs.Close()
	tryLock := func() error { return unix.Flock(int(theirs.Fd()), unix.LOCK_EX|unix.LOCK_NB) }

	f.Update(func(*State) {
		if tryLock() == nil {
			t.Error("the lock is free during an update")
		}
	})
	must(t, tryLock())
	synctest.Test(t, func(t *testing.T) {
		if r := f.Update(score(5, 10)); r.Saved || !strings.HasSuffix(fmt.Sprint(r.Warning), "locked") {
			t.Errorf("got %+v", r)
		}
	})
}
