package saved

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const sampleFingerprint, otherFingerprint = "HV2D-LHRY-VCFE-EWSX-3BYW-7Y6A", "AAAA-BBBB-CCCC-DDDD-EEEE-FFFF"

func serversFileOf(t *testing.T, text string) ServersFile {
	path := filepath.Join(t.TempDir(), ServersName)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return ServersFile(path)
}

func TestServersFileAsPeopleSaveIt(t *testing.T) {
	sample, err := os.ReadFile("testdata/" + ServersName)
	if err != nil {
		t.Fatal(err)
	}
	clean := string(sample)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		clean, utf16, "\ufeff" + clean, strings.ToLower(clean), strings.ToUpper(clean), strings.TrimSpace(clean),
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, "\n", " # mine\n\n  "),
		strings.ReplaceAll(clean, " ", "\t"), strings.ReplaceAll(clean, "-", " "), strings.ReplaceAll(clean, ":7625", "."),
	} {
		file := serversFileOf(t, text)
		if err := file.Set("new.example:1", otherFingerprint); err != nil {
			t.Errorf("%q: %v", text, err)
		}
		for addr, want := range map[string]string{"Snake.Example:7625": sampleFingerprint, "[2001:db8:0::7]:9000": otherFingerprint, "snake.example:1": ""} {
			if got, err := file.Fingerprint(addr); got != want || err != nil {
				t.Errorf("%q: %s has %q, %v", text, addr, got, err)
			}
		}
	}
}

func TestDamagedServersFileIsNamedAndLeftAlone(t *testing.T) {
	const text = "# mine\nsnake.example HV2D-LHRY\n"
	file := serversFileOf(t, text)
	if _, err := file.Fingerprint("snake.example:7625"); err == nil || !strings.Contains(err.Error(), ServersName+": line 2 ") {
		t.Errorf("got %v", err)
	}
	err := file.Set("other.example:1", otherFingerprint)
	if after, _ := os.ReadFile(string(file)); err == nil || string(after) != text {
		t.Errorf("got %v, and the file has %q", err, after)
	}
}

func TestTheFirstServerMakesWayInAFullFile(t *testing.T) {
	var servers []string
	for i := range maxServers + 1 {
		servers = append(servers, fmt.Sprintf("host:%d %s\n", i+1, otherFingerprint))
	}
	file := serversFileOf(t, "# mine\n"+strings.Join(servers[:maxServers], ""))
	err := file.Set(fmt.Sprint("host:", maxServers+1), otherFingerprint)
	if after, _ := os.ReadFile(string(file)); err != nil || string(after) != "# mine\n"+strings.Join(servers[1:], "") {
		t.Errorf("got %v, and the file starts %.100q", err, after)
	}
}

func FuzzServersFile(f *testing.F) {
	f.Add("# a\r\n[::1] " + sampleFingerprint + " # b\n")
	f.Fuzz(func(t *testing.T, text string) {
		lines, _ := parseServers(text)
		for _, line := range lines {
			if again, _ := ParseFingerprint(line.fingerprint); again != line.fingerprint || (line.addr == "") != (again == "") {
				t.Errorf("got %q", line)
			}
		}
	})
}
