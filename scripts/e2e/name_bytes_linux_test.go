package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The locale says UTF-8, but the terminal sends something else, as over ssh.
func TestNameTypedInAnotherEncodingIsRefused(t *testing.T) {
	t.Parallel()
	for name, typed := range map[string]string{
		"EUC-KR":                   "\xba\xb8\xb6\xf3",
		"Latin-1 within a name":    "Zo\xeb B",
		"Latin-1 at a name's end":  "Jos\xe9",
		"a paste":                  "\x1b[200~Jos\xe9\x1b[201~",
		"Enter in the same packet": "Jos\xe9\r",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			term := netsnake(t, "LC_ALL=C.UTF-8", "XDG_CONFIG_HOME="+dir)
			term.WaitFor("Play here")
			term.Press("Down", "Down", "Down", "Down", "Enter", "Up", "Up", "Enter")
			term.WaitFor("Enter keep")
			term.Type(typed)
			term.WaitFor("not typed in UTF-8")
			term.Press("Enter", "C-c")
			term.Wait()
			if text, _ := os.ReadFile(filepath.Join(dir, "netsnake", "state.json")); strings.Contains(string(text), `"name"`) {
				t.Errorf("a name was saved: %s", text)
			}
		})
	}
}
