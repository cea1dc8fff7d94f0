package e2e

import (
	"debug/buildinfo"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

// linkedModules returns the modules in a program.
func linkedModules(t *testing.T, program string) (modules []string) {
	t.Helper()
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		t.Fatal(err)
	}
	for _, dep := range info.Deps {
		modules = append(modules, dep.Path+" "+dep.Version)
	}
	return modules
}

func TestReadmeInstallsJustTheCommands(t *testing.T) {
	t.Parallel()
	line := regexp.MustCompile(`go install( \./\S+\.\.\.)+`).FindString(readFile(t, "../../README.md"))
	if line == "" {
		t.Fatal("the README has no go install line")
	}
	bin := t.TempDir()
	rig.Command(t, "netsnake")                                                                  // which compiles the packages, and has go test notice a change to them
	install := exec.Command("go", slices.Insert(strings.Fields(line)[1:], 1, "-ldflags=-s")...) // which links sooner
	install.Dir, install.Env = "../..", append(os.Environ(), "GOBIN="+bin)
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
	if got, _ := fs.Glob(os.DirFS(bin), "*"); !slices.Equal(got, []string{"netsnake", "netsnake-ssh", "netsnake-web", "netsnaked"}) {
		t.Errorf("%s installs %v", line, got)
	}
	for _, module := range linkedModules(t, filepath.Join(bin, "netsnake")) {
		if regexp.MustCompile(`bbolt|prometheus|ssh|tcell`).MatchString(module) {
			t.Errorf("the client links %s", module)
		}
	}
}

func TestThePackageRestartsWhatItMust(t *testing.T) {
	t.Parallel()
	rig.Need(t, "dpkg")
	// The script is told that systemd runs, and its orders for that are printed.
	const stubs = `systemctl() { :; }; alias deb-systemd-invoke=echo` + "\n"
	script := stubs + strings.ReplaceAll(readFile(t, "../packaging/deb/postinst"), "/run/systemd/system", "/")
	for installed, want := range map[string]string{
		"1.1.0": "try-restart netsnaked.service netsnake-ssh.service\n",
		"2.0.0": "try-reload-or-restart netsnaked.service\n",
	} {
		if got := rig.Output(t, rig.Shell, "-c", script, "postinst", "configure", installed); got != want {
			t.Errorf("over %s: got %q, want %q", installed, got, want)
		}
	}
}
