package epollsrv

import (
	"runtime/debug"
	"testing"
)

func TestVersionNamesTheCommitUnlessItIsTheRelease(t *testing.T) {
	const commit = "3fa9c1d0123456789abcdef0123456789abcdef0"
	for _, tt := range []struct{ module, version, commit, modified, want string }{
		{"netsnake", "v" + release, commit, "false", release},
		{"netsnake", "v" + release + "+dirty", commit, "true", release + "+3fa9c1d.modified"},
		{"netsnake", "v0.0.0-20261225000000-3fa9c1d01234", commit, "false", release + "+3fa9c1d"},
		{"netsnake", "(devel)", "", "", release},
		{"embedder", "v9.0.0", commit, "false", release},
	} {
		info := &debug.BuildInfo{
			Main:     debug.Module{Path: tt.module, Version: tt.version},
			Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: tt.commit}, {Key: "vcs.modified", Value: tt.modified}},
		}
		if got := versionOf(info); got != tt.want {
			t.Errorf("%+v: got %s", tt, got)
		}
	}
}
