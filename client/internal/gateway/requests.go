package gateway

import (
	"encoding/binary"
	"errors"
	"slices"

	"golang.org/x/crypto/ssh"
)

// maxRequest bounds the payload of a request. A terminal's modes take about 300 bytes.
const maxRequest = 2048

// variables are those that a client may set. They are only read, and never put in any process's environment.
var variables = []string{"LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "COLORTERM", "NO_COLOR"}

var errProtocol = errors.New("your SSH client sent something that is not a key")

// A request is what the client has asked of its channel. It no longer changes once it has started.
type request struct {
	env     map[string]string
	pty     bool
	utf8    bool // the terminal's modes say that it is in UTF-8
	started bool
	command string // empty for a shell
}

// getenv makes up the locale of a client such as PuTTY, which sends none but says that its terminal is in UTF-8.
func (r *request) getenv(name string) string {
	if name == "LANG" && r.env[name] == "" && r.utf8 {
		return "C.UTF-8"
	}
	return r.env[name]
}

// hasUTF8Mode reports whether IUTF8 (RFC 8160) is on in a terminal's encoded modes (RFC 4254, section 8).
func hasUTF8Mode(modes []byte) bool {
	const modeSize, endOfModes, firstUndefined = 5, 0, 160
	for mode := range slices.Chunk(modes, modeSize) {
		switch opcode := mode[0]; {
		case len(mode) < modeSize || opcode == endOfModes || opcode >= firstUndefined:
			return false
		case opcode == ssh.IUTF8:
			return binary.BigEndian.Uint32(mode[1:]) != 0
		}
	}
	return false
}

// answerChannels accepts the first channel that is a session, and no other.
func (s *session) answerChannels(channels <-chan ssh.NewChannel, started chan<- struct{}) {
	defer s.end(errHungUp)
	for c := range channels {
		switch {
		case c.ChannelType() != "session":
			_ = c.Reject(ssh.Prohibited, "this is a game, and forwards nothing") // these fail only if the client has gone
		case s.channel != nil:
			_ = c.Reject(ssh.Prohibited, "a connection has one session")
		default:
			if channel, requests, err := c.Accept(); err == nil {
				s.channel, s.terminal = channel, newTerminal(s, channel)
				s.closed = make(chan struct{})
				s.panics.Go(func() { s.answerRequests(requests, started) })
				s.panics.Go(s.terminal.read)
				s.panics.Go(s.forbidExtendedData)
			}
		}
	}
}

// forbidExtendedData ends a session that writes to its standard error. Unread, 2 MiB of that would stay in memory.
func (s *session) forbidExtendedData() {
	if n, _ := s.channel.Stderr().Read(make([]byte, 1)); n > 0 {
		s.end(errProtocol)
	}
}

func (s *session) answerRequests(requests <-chan *ssh.Request, started chan<- struct{}) {
	defer s.end(errHungUp)
	defer close(s.closed)
	s.request.env = map[string]string{}
	for r := range requests {
		hadStarted := s.request.started
		_ = r.Reply(len(r.Payload) <= maxRequest && s.grant(r), nil) // it fails only if the client has gone
		if s.request.started && !hadStarted {
			close(started)
		}
	}
}

// grant carries out a request of RFC 4254, section 6, if a game has a use for it.
func (s *session) grant(r *ssh.Request) bool {
	switch asked := &s.request; {
	case r.Type == "window-change":
		var size struct{ Columns, Rows, Width, Height uint32 }
		if ssh.Unmarshal(r.Payload, &size) == nil {
			s.terminal.resize(size.Columns, size.Rows)
			return true
		}
	case asked.started:
	case r.Type == "pty-req":
		var pty struct {
			Term                         string
			Columns, Rows, Width, Height uint32
			Modes                        []byte
		}
		if ssh.Unmarshal(r.Payload, &pty) == nil {
			asked.pty, asked.env["TERM"] = true, pty.Term
			asked.utf8 = hasUTF8Mode(pty.Modes)
			s.terminal.resize(pty.Columns, pty.Rows)
			return true
		}
	case r.Type == "env":
		var variable struct{ Name, Value string }
		if ssh.Unmarshal(r.Payload, &variable) == nil && slices.Contains(variables, variable.Name) {
			asked.env[variable.Name] = variable.Value
			return true
		}
	case r.Type == "shell":
		asked.started = true
		return true
	case r.Type == "exec":
		var exec struct{ Command string }
		if ssh.Unmarshal(r.Payload, &exec) == nil {
			asked.started, asked.command = true, exec.Command
			return true
		}
	}
	return false
}
