package main

import (
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"testing"

	"netsnake/epollsrv/internal/operator"
)

func TestStartAsksForNoHugePages(t *testing.T) {
	runtime.GC() // one that an earlier test began would otherwise end with no heap goal
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	u := &upgrader{link: new(operator.Link), gcPercent: gcPercent}
	u.settle()

	maps, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		t.Fatal(err)
	}
	if advised := regexp.MustCompile(`VmFlags:.* hg\b`).FindAll(maps, -1); len(advised) > 0 {
		t.Errorf("%d mappings have MADV_HUGEPAGE", len(advised))
	}
}
