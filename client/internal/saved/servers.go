package saved

import (
	"regexp"
	"slices"
	"strings"

	"netsnake/client/internal/link"
	"netsnake/game/i18n"
)

// ServersName is that of a ServersFile in its folder.
const ServersName = "known_servers.txt"

const serversComment = "# netsnake stops if one of these servers shows another key. Delete a line to forget one."

// maxServers is how many keys are remembered. Beyond it, the first in the file goes.
const maxServers = 1000

var (
	fingerprintForm = regexp.MustCompile(`^([A-Z2-7]{4})` + strings.Repeat(`-?([A-Z2-7]{4})`, 5) + `$`)
	lineEnd         = regexp.MustCompile(`\r\n?|\n`)
)

// A ServersFile is the path of the keys that servers are known by. It has comments, and on each
// other line an address and a fingerprint. Several clients may share it. An empty one knows no server.
type ServersFile string

// ServersFile returns the one beside f.
func (f File) ServersFile() ServersFile { return ServersFile(f.Beside(ServersName)) }

// A serverLine is a line of the file. It has only text if it is blank, or a comment.
type serverLine struct{ text, addr, fingerprint string }

// ParseFingerprint takes one in any letter case, and with spaces or nothing for its dashes.
func ParseFingerprint(typed string) (fingerprint string, ok bool) {
	groups := fingerprintForm.FindStringSubmatch(strings.ToUpper(strings.Join(strings.Fields(typed), "")))
	if groups == nil {
		return "", false
	}
	return strings.Join(groups[1:], "-"), true
}

// Fingerprint returns the one that a server is known by, or nothing. A file that
// cannot be read is an error, since it may have that server's.
func (f ServersFile) Fingerprint(addr string) (string, error) {
	lines, err := f.load()
	if err != nil {
		return "", i18n.Errorf("cannot read %s: %w", f, WithoutPath(err))
	}
	if i := slices.IndexFunc(lines, isFor(addr)); i >= 0 {
		return lines[i].fingerprint, nil
	}
	return "", nil
}

// Set has a server known by a fingerprint from now on. An empty one forgets it.
func (f ServersFile) Set(addr, fingerprint string) error {
	if err := f.set(addr, fingerprint); err != nil {
		return i18n.Errorf("cannot save to %s: %w", f, WithoutPath(err))
	}
	return nil
}

func (f ServersFile) set(addr, fingerprint string) error {
	path := File(f).target()
	unlock, err := lock(path + ".lock")
	if err != nil {
		return err
	}
	defer unlock()
	lines, err := f.load()
	if err != nil {
		return err
	}
	if err := writable(path); err != nil {
		return err
	}
	lines = slices.DeleteFunc(lines, isFor(addr))
	if fingerprint != "" {
		lines = append(lines, serverLine{addr + " " + fingerprint, addr, fingerprint})
	}
	var kept []string
	servers := 0
	for _, line := range slices.Backward(lines) {
		if line.addr != "" {
			servers++
		}
		if line.addr == "" || servers <= maxServers {
			kept = append(kept, line.text)
		}
	}
	slices.Reverse(kept)
	return write(path, []byte(strings.Join(kept, "\n")+"\n"))
}

func isFor(addr string) func(serverLine) bool {
	addr = link.CanonicalAddress(addr)
	return func(line serverLine) bool { return line.addr == addr }
}

func (f ServersFile) load() ([]serverLine, error) {
	if !exists(File(f).target()) {
		return []serverLine{{text: serversComment}}, nil
	}
	text, err := read(string(f))
	if err != nil {
		return nil, err
	}
	return parseServers(string(text))
}

func parseServers(text string) (lines []serverLine, _ error) {
	for i, line := range lineEnd.Split(strings.TrimRight(text, "\r\n"), -1) {
		content, _, _ := strings.Cut(line, "#")
		words := strings.Fields(content)
		if len(words) == 0 {
			lines = append(lines, serverLine{text: line})
			continue
		}
		addr, err := link.ParseAddress(words[:1])
		fingerprint, ok := ParseFingerprint(strings.Join(words[1:], ""))
		if err != nil || !ok {
			return nil, i18n.Errorf("line %d is not an address and a key's fingerprint (mend it, or delete it)", i+1)
		}
		lines = append(lines, serverLine{line, link.CanonicalAddress(addr), fingerprint})
	}
	return lines, nil
}
