package e2e

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"netsnake/scripts/internal/rig"
)

func TestBadUsage(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"netsnaked --colour":            `unknown flag: --colour \(see --help\)`,
		"netsnaked 70000":               `"70000" is not a port .*`,
		"netsnaked --rows 4":            `.*--rows.*5 to 128.*`,
		"netsnaked --keys w,a,s,w":      `.*--keys.*119 is given for two directions.*`,
		"netsnaked --cells snake=2":     `.*snake=2.*food.*`,
		"netsnaked --delay 0":           `a delay of 0s: .*`,
		"netsnaked --header no-such.h":  `.*no-such\.h: no such file .*`,
		"netsnaked --listen golf=:7625": `.*unknown mode "golf".*`,
		"netsnaked --pprof":             `--pprof needs --http`,
		"netsnaked --http localhost":    `--http "localhost": want PORT, .*`,
		"netsnaked --max-players -1":    `a limit of -1 players: must not be negative`,
		"netsnake --colour":             `unknown flag: --colour \(see --help\)`,
		"netsnake --probe":              `--probe needs a server's address`,
		"netsnake localhost http":       `"http" is not a port .*`,
		"netsnake --mode golf":          `--mode "golf": .*solo wrap.*`,
		"netsnake --cols 129":           `.*--cols.*5 to 128.*`,
	} {
		argv := strings.Fields(line)
		wantOneLine(t, run(t, argv[0], argv[1:]...), 2, argv[0]+": "+want)
	}
}

func TestBadHeaderNamesFileLineAndFlag(t *testing.T) {
	t.Parallel()
	header := filepath.Join(t.TempDir(), "Snake.h")
	if err := os.WriteFile(header, []byte("#define COL 30\r\n#define ROW (HEIGHT / 20)\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantOneLine(t, run(t, "netsnaked", "--header", header), 2, `netsnaked: .*Snake\.h:2: .*HEIGHT.* \(use --rows instead\); .*no key codes.*`)
}

func TestHelpAndVersion(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"netsnake", "netsnaked"} {
		for flag, want := range map[string]string{"--help": "Examples:\n  " + command, "--version": command + " "} {
			if got := run(t, command, flag); got.Status != 0 || got.Stderr != "" || !strings.Contains(got.Stdout, want) {
				t.Errorf("%s %s: got %+v, want %q", command, flag, got, want)
			}
		}
	}
}

func TestPortInUse(t *testing.T) {
	t.Parallel()
	addr := "127.0.0.1:" + rig.Netsnaked(t).Port
	wantOneLine(t, run(t, "netsnaked", "--listen", addr), 1, `netsnaked: listen on `+addr+`: address already in use \(try --listen 127\.0\.0\.1:\d+\)`)
	wantOneLine(t, run(t, "netsnaked", "--listen", "127.0.0.1:0", "--http", addr), 1, `netsnaked: .*address already in use \(try --http 127\.0\.0\.1:\d+\)`)
}

func TestRefusedConnection(t *testing.T) {
	t.Parallel()
	// A socket that is bound but not listening refuses, and keeps others off its port.
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Close(fd) }()
	if err := unix.Bind(fd, &unix.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}); err != nil {
		t.Fatal(err)
	}
	bound, err := unix.Getsockname(fd)
	if err != nil {
		t.Fatal(err)
	}
	addr := fmt.Sprintf("127.0.0.1:%d", bound.(*unix.SockaddrInet4).Port)
	wantOneLine(t, netsnake(t, addr).Wait(), 1, `netsnake: connect to `+addr+`: connection refused \(is a server running there\?\)`)
}

func TestServerThatGivesNoGame(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ sends, want string }{
		"another protocol": {"SSH-2.0-mock\r\n", `it does not speak Snake: impossible frame length 759714643 \(bytes "SSH-"\).*`},
		"silence":          {"", `it sent no frame for 5s \(check the address and port\)`},
		"refusal":          {"\x06\x00\x00\x00", `it refused us .*`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			addr := mockServer(t, func(conn net.Conn) { _, _ = conn.Write([]byte(c.sends)) })
			wantOneLine(t, netsnake(t, addr).Wait(), 1, "netsnake: no game from "+addr+": "+c.want)
		})
	}
}

func TestMissingTerminal(t *testing.T) {
	t.Parallel()
	wantOneLine(t, run(t, "netsnake"), 1, `netsnake: no terminal to play in: .*`)
}
