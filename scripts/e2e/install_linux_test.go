package e2e

import (
	"debug/buildinfo"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// output runs a command line that must succeed.
func output(t *testing.T, argv ...string) string {
	t.Helper()
	got := rig.Run(t, argv...)
	if got.Status != 0 {
		t.Fatalf("%v: %+v", argv, got)
	}
	return got.Stdout
}

// linked returns the modules in a program.
func linked(t *testing.T, program string) (modules []string) {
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

func TestReadmeInstallsJustTheTwoCommands(t *testing.T) {
	t.Parallel()
	line := regexp.MustCompile(`go install( \./\S+\.\.\.)+`).FindString(readFile(t, "../../README.md"))
	if line == "" {
		t.Fatal("the README has no go install line")
	}
	bin := t.TempDir()
	rig.Go(t, []string{"GOBIN=" + bin}, slices.Concat([]string{"-C", "../.."}, strings.Fields(line)[1:])...)
	if got := output(t, "ls", bin); got != "netsnake\nnetsnaked\n" {
		t.Errorf("%s installs:\n%s", line, got)
	}
	for _, module := range linked(t, filepath.Join(bin, "netsnake")) {
		if strings.Contains(module, "bbolt") || strings.Contains(module, "prometheus") {
			t.Errorf("the client links %s", module)
		}
	}
}
