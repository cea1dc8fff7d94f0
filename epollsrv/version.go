package epollsrv

import (
	"fmt"
	"runtime/debug"
)

// release is in the source because Go records no version in a build from an
// archive, or with -buildvcs=false.
const release = "2.0.0"

// Version returns netsnake's release, such as 1.0.0. A build that Go knows to be
// from anything but that release's tag adds its commit, as in 1.0.0+3fa9c1d, and
// then .modified if the source had uncommitted changes.
func Version() string {
	info, _ := debug.ReadBuildInfo()
	return versionOf(info)
}

func versionOf(info *debug.BuildInfo) string {
	if info == nil || info.Main.Path != "netsnake" || info.Main.Version == "v"+release {
		return release // in another module, the commit is that module's
	}
	settings := map[string]string{}
	for _, s := range info.Settings {
		settings[s.Key] = s.Value
	}
	switch commit := settings["vcs.revision"]; {
	case commit == "":
		return release
	case settings["vcs.modified"] == "true":
		return fmt.Sprintf("%s+%.7s.modified", release, commit)
	default:
		return fmt.Sprintf("%s+%.7s", release, commit)
	}
}
