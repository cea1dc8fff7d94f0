package boltfile

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"netsnake/epollsrv/internal/store"
)

func TestAFailedRemapFailsOnlyOneWrite(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	grow := func(store.Getter) (store.Records, error) {
		return store.Records{"key large": fmt.Appendf(nil, "[%q]", strings.Repeat("x", 1<<20))}, nil
	}
	s.db.file.db.MmapFlags = unix.MAP_HUGETLB // which a plain file cannot have
	if s.db.Update(t.Context(), grow) == nil {
		t.Fatal("the file was mapped")
	}
	_, err := record(s, "ann", 10)
	check(t, err)
	if got := namesAfterRestart(t, s, dir); got != "ann" {
		t.Errorf("the file has %s", got)
	}
}
