package e2e

import (
	"cmp"
	"debug/buildinfo"
	"debug/elf"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

// releaseFile returns the one file of scripts/release that has this ending, and the version in its name.
func releaseFile(t *testing.T, ending string) (file, version string) {
	t.Helper()
	dist := os.Getenv("NETSNAKE_DIST")
	if dist == "" {
		t.Skip("$NETSNAKE_DIST does not name a folder with the archives and packages of a release")
	}
	files, _ := filepath.Glob(filepath.Join(dist, "netsnake_*_"+ending)) // the pattern is valid
	if len(files) != 1 {
		t.Fatalf("%s, which must be an absolute path, has %d files that end in %s", dist, len(files), ending)
	}
	return files[0], strings.Split(filepath.Base(files[0]), "_")[1]
}

// unpack returns the folder that an archive holds, or the root of a package's files.
func unpack(t *testing.T, ending string) string {
	t.Helper()
	file, _ := releaseFile(t, ending)
	dir := t.TempDir()
	if strings.HasSuffix(file, ".deb") {
		rig.Need(t, "dpkg-deb")
		rig.Output(t, "dpkg-deb", "--extract", file, dir)
		return dir
	}
	name, isZip := strings.CutSuffix(filepath.Base(file), ".zip")
	if isZip {
		rig.Need(t, "unzip")
		rig.Output(t, "unzip", file, "-d", dir)
	} else {
		rig.Output(t, "tar", "-xf", file, "-C", dir)
	}
	return filepath.Join(dir, strings.TrimSuffix(name, ".tar.gz"))
}

const nativeArchive, nativePackage = "linux_" + runtime.GOARCH + ".tar.gz", runtime.GOARCH + ".deb"

// inEmptyHome returns a command line that runs in an empty home, with no other setting.
func inEmptyHome(t *testing.T, argv ...string) []string {
	t.Helper()
	home := t.TempDir()
	return slices.Concat([]string{rig.Env, "-i", "-C", home, "HOME=" + home, "TERM=screen", "LANG=C.UTF-8"}, argv)
}

func releasedServer(t *testing.T, bin string) *rig.Server {
	t.Helper()
	return rig.ServerOf(rig.Start(t, inEmptyHome(t, bin+"/netsnaked", "--listen", "127.0.0.1:0", "--delay", "150ms", "--rows", "16", "--cols", "18")...))
}

func TestReleasePlays(t *testing.T) {
	t.Parallel()
	for ending, programs := range map[string]string{nativeArchive: "", nativePackage: "/usr/bin"} {
		t.Run(ending, func(t *testing.T) {
			t.Parallel()
			bin := unpack(t, ending) + programs
			_, version := releaseFile(t, ending)
			for _, command := range []string{"netsnake", "netsnaked", "netsnake-ssh", "netsnake-web"} {
				if got := rig.Output(t, bin+"/"+command, "--version"); got != command+" "+version+"\n" {
					t.Errorf("version %s calls itself %s", version, got)
				}
			}
			server := releasedServer(t, bin)
			term := rig.InTerminal(t, 80, 24, inEmptyHome(t, bin+"/netsnake", server.Host, server.Port, "--name", "new")...)
			new(view).playWholeGame(term, arrows)
			quit(t, term)
			rig.WaitUntil(t, "the score", func() bool {
				return strings.HasSuffix(rig.Output(t, bin+"/netsnake", server.Host, server.Port, "--scores"), " new\n")
			})
		})
	}
}

func TestReleasePlaysOverSSH(t *testing.T) {
	t.Parallel()
	rig.Need(t, "ssh")
	g := rig.GatewayOf(rig.Start(t, inEmptyHome(t, unpack(t, nativePackage)+"/usr/bin/netsnake-ssh", "--listen", "127.0.0.1:0")...))
	term := overSSH(t, g, "ssh", "new", "", "wrap")
	term.WaitFor("Score")
	quit(t, term)
}

func TestReleaseHasTheWebClient(t *testing.T) {
	t.Parallel()
	bin := unpack(t, nativePackage) + "/usr/bin/"
	addr := rig.Start(t, inEmptyHome(t, bin+"netsnake-web", "--listen", "127.0.0.1:0")...).WaitLog(`msg=listening addr=(\S+) *\n`)[1]
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+addr+"/netsnake.wasm", nil)
	must(t, err)
	request.Header.Set("Accept-Encoding", "gzip") // so it is left as it comes
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	client, err := io.ReadAll(response.Body)
	must(t, errors.Join(err, response.Body.Close()))
	if len(client) < maxDownload/3 || len(client) >= maxDownload {
		t.Fatalf("the web client has %d bytes", len(client))
	}
	for _, program := range []string{bin + "netsnake", unpack(t, "windows_amd64.zip") + "/netsnake.exe"} {
		if !strings.Contains(readFile(t, program), string(client)) {
			t.Errorf("%s cannot serve it", program)
		}
	}
}

func TestReleasePlaysInABrowser(t *testing.T) {
	t.Parallel()
	rig.Need(t, "chromium")
	web := rig.Start(t, inEmptyHome(t, unpack(t, nativePackage)+"/usr/bin/netsnake-web", "--listen", "127.0.0.1:0")...)
	browser := rig.Chromium(t)
	browser.BePhone(390, 844)
	browser.Open("http://" + web.WaitLog(`msg=listening addr=(\S+) *\n`)[1] + "/?mode=world")
	browser.GiveName("guest")
	browser.WaitFor("Score")
}

func TestReleaseHasTheExampleBot(t *testing.T) {
	t.Parallel()
	for ending, docs := range map[string]string{nativeArchive: "", nativePackage: "/usr/share/doc/netsnake"} {
		dir := unpack(t, ending) + docs
		example := regexp.MustCompile(`python3 (\S+)`).FindStringSubmatch(readFile(t, dir, "docs/bots.md"))[1]
		if readFile(t, dir, example) != readFile(t, "../..", example) {
			t.Errorf("%s has another %s", ending, example)
		}
	}
}

func TestReleasePlaysUnderWine(t *testing.T) {
	t.Parallel()
	exe := unpack(t, "windows_amd64.zip") + "/netsnake.exe"
	if _, version := releaseFile(t, "windows_amd64.zip"); rig.Output(t, rig.Wine(t, exe, "--version")...) != "netsnake "+version+"\n" {
		t.Error("netsnake.exe does not call itself", version)
	}
	server := releasedServer(t, unpack(t, nativeArchive))
	term := rig.InTerminal(t, 80, 24, rig.Wine(t, exe, server.Host, server.Port)...)
	new(view).playWholeGame(term, arrows)
	quit(t, term)
}

func TestReleaseHasAChecksumForEachFile(t *testing.T) {
	t.Parallel()
	file, _ := releaseFile(t, nativeArchive)
	files, _ := filepath.Glob(filepath.Join(filepath.Dir(file), "netsnake_*")) // the pattern is valid
	if got := rig.Output(t, rig.Env, "-C", filepath.Dir(file), "LC_ALL=C", "sha256sum", "-c", "SHA256SUMS"); strings.Count(got, ": OK\n") != len(files) {
		t.Errorf("want %d files, got:\n%s", len(files), got)
	}
}

// clientSystems are those for which scripts/packaging/build has made the client alone.
func clientSystems() []string {
	return strings.Fields(cmp.Or(os.Getenv("NETSNAKE_CLIENTS"), "windows_amd64 windows_arm64 darwin_amd64 darwin_arm64"))
}

func TestReleaseHasAClientForEachSystem(t *testing.T) {
	t.Parallel()
	for _, system := range clientSystems() {
		ending, program := ".tar.gz", "netsnake"
		goos, goarch, _ := strings.Cut(system, "_")
		if goos == "windows" {
			ending, program = ".zip", "netsnake.exe"
		}
		dir := unpack(t, system+ending)
		info, err := buildinfo.ReadFile(filepath.Join(dir, program))
		must(t, err)
		for key, value := range map[string]string{"GOOS": goos, "GOARCH": goarch, "CGO_ENABLED": "0"} {
			if !slices.Contains(info.Settings, debug.BuildSetting{Key: key, Value: value}) {
				t.Errorf("the client for %s is not built with %s=%s", system, key, value)
			}
		}
		for _, module := range info.Deps {
			if !strings.Contains(readFile(t, dir, "THIRD-PARTY-LICENSES.txt"), module.Path+" "+module.Version+": LICENSE") {
				t.Errorf("%s has no licence for %s", system, module.Path)
			}
		}
	}
}

func TestReleaseIsStatic(t *testing.T) {
	t.Parallel()
	for arch, machine := range map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64} {
		archive, root := unpack(t, "linux_"+arch+".tar.gz"), unpack(t, arch+".deb")
		var programs []string
		for _, command := range []string{"netsnake", "netsnaked", "netsnake-ssh", "netsnake-web"} {
			programs = append(programs, archive+"/"+command, root+"/usr/bin/"+command)
		}
		for _, program := range programs {
			f, err := elf.NewFile(strings.NewReader(readFile(t, program)))
			if err != nil {
				t.Fatal(err)
			}
			if f.Machine != machine || slices.ContainsFunc(f.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
				t.Errorf("%s is not a static program for %s", program, arch)
			}
		}
	}
}

func TestReleaseHasTheLicenceOfEachModule(t *testing.T) {
	t.Parallel()
	const notices = "THIRD-PARTY-LICENSES.txt"
	for _, c := range []struct{ ending, program, notices string }{
		{nativeArchive, "netsnake", notices},
		{nativeArchive, "netsnaked", notices},
		{nativeArchive, "netsnake-ssh", notices},
		{nativeArchive, "netsnake-web", notices},
		{nativePackage, "usr/bin/netsnake-ssh", "usr/share/doc/netsnake/copyright"},
		{nativePackage, "usr/bin/netsnaked", "usr/share/doc/netsnake/copyright"},
	} {
		dir := unpack(t, c.ending)
		text := readFile(t, dir, c.notices)
		for _, module := range linkedModules(t, filepath.Join(dir, c.program)) {
			if !strings.Contains(text, module+": LICENSE") {
				t.Errorf("%s has no licence for %s", c.ending, module)
			}
		}
	}
}

func TestReleaseHasEveryFlagInItsManPages(t *testing.T) {
	t.Parallel()
	rig.Need(t, "mandoc")
	dir := unpack(t, nativeArchive)
	for command, page := range map[string]string{"netsnake": "/man/netsnake.6", "netsnaked": "/man/netsnaked.8", "netsnake-ssh": "/man/netsnake-ssh.8", "netsnake-web": "/man/netsnake-web.8"} {
		rig.Output(t, "mandoc", "-T", "lint", "-W", "warning", dir+page)
		overstruck := rig.Output(t, "mandoc", "-T", "ascii", dir+page)
		text := strings.Join(strings.Fields(regexp.MustCompile(".\b").ReplaceAllString(overstruck, "")), " ")
		_, flags, _ := strings.Cut(rig.Output(t, dir+"/"+command, "--help"), "Flags:\n")
		if want := "OPTIONS " + strings.Join(strings.Fields(flags), " ") + " EXAMPLES"; !strings.Contains(text, want) {
			t.Errorf("%s lacks\n%s\nin\n%s", page, want, text)
		}
	}
}

// verifiedUnit returns the text of a unit in the package, which must be valid and off until it is enabled.
func verifiedUnit(t *testing.T, root, name string) string {
	t.Helper()
	unit := strings.ReplaceAll(readFile(t, root, "usr/lib/systemd/system", name), "/usr/bin/", root+"/usr/bin/")
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(unit), 0o644))
	// A mistyped setting is only a warning. Warnings about the machine's other units are ignored.
	if got := rig.Run(t, "systemd-analyze", "verify", "--man=no", path); got.Status != 0 || strings.Contains(got.Stderr, "netsnake") {
		t.Errorf("systemd-analyze verify: %+v", got)
	}
	if !strings.Contains(readFile(t, root, "usr/lib/systemd/system-preset/90-netsnake.preset"), "\ndisable "+name+"\n") {
		t.Errorf("a first boot would enable %s", name)
	}
	return unit
}

func TestReleaseHasValidSystemdUnits(t *testing.T) {
	t.Parallel()
	rig.Need(t, "systemd-analyze")
	root := unpack(t, nativePackage)
	verifiedUnit(t, root, "netsnake-ssh.service")
	verifiedUnit(t, root, "netsnake-web.service")
	unit := verifiedUnit(t, root, "netsnaked.service")

	find := func(pattern, text string) string { return regexp.MustCompile(pattern).FindStringSubmatch(text)[1] }
	timeout, _ := time.ParseDuration(find(`\nTimeoutStopSec=(\d+)\n`, unit) + "s")
	drain, err := time.ParseDuration(find(`(?s)--drain TIME.*?\(default\s+(\w+)\)`, rig.Output(t, root+"/usr/bin/netsnaked", "--help")))
	if err != nil || timeout < drain+10*time.Second {
		t.Errorf("systemd kills the server after %v, and --drain is %v (%v)", timeout, drain, err)
	}
}

func TestReleasePassesLintian(t *testing.T) {
	t.Parallel()
	file, version := releaseFile(t, nativePackage)
	rig.Need(t, "lintian", "dpkg-deb")
	if got := rig.Output(t, "dpkg-deb", "--field", file, "Version"); got != version+"\n" {
		t.Errorf("the package of %s has the version %s", version, got)
	}
	if got := rig.Run(t, "lintian", "--no-cfg", "--fail-on", "error,warning", file); got.Status != 0 {
		t.Errorf("lintian: %+v", got)
	}
}
