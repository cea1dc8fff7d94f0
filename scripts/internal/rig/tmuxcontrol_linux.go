package rig

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// A controlClient is a tmux client in control mode: it reads commands from a pipe,
// and writes their output to another. Tests read the screen after every move,
// and starting a tmux process for each read would keep the processors busy.
type controlClient struct {
	commands io.Writer
	replies  chan reply
	output   chan struct{} // ready if the program has written to its terminal since the last receive
	stop     func()        // its server then exits too
}

// A reply is a command's output, or its error message.
type reply struct {
	text   string
	failed bool
}

// startControlClient starts a server at socket, and passes session to its new-session.
func startControlClient(t *testing.T, socket string, session []string) *controlClient {
	t.Helper()
	const setUp = "set -g status off ; set -s exit-unattached on ; new-session"
	cmd := exec.Command("tmux", slices.Concat([]string{"-S", socket, "-f", os.DevNull, "-u", "-C"}, strings.Fields(setUp), session)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	commands, err := cmd.StdinPipe()
	check(t, err)
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	stop := sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	t.Cleanup(stop)

	c := &controlClient{commands, make(chan reply, 1), make(chan struct{}, 1), stop}
	go c.read(stdout)
	for range strings.SplitSeq(setUp, ";") {
		_, err = c.nextReply()
		check(t, err)
	}
	return c
}

// run runs one tmux command, and returns its output.
func (c *controlClient) run(args ...string) (string, error) {
	var line []byte
	for _, arg := range args {
		line = append(line, '"')
		for _, b := range []byte(arg) {
			line = fmt.Appendf(line, `\%03o`, b) // in octal, no byte means anything to tmux's parser
		}
		line = append(line, '"', ' ')
	}
	if _, err := c.commands.Write(append(line, '\n')); err != nil {
		return "", err
	}
	return c.nextReply()
}

// nextReply waits for the reply to a command.
func (c *controlClient) nextReply() (string, error) {
	select {
	case r, ok := <-c.replies:
		if !ok {
			return "", errors.New("the control client has exited")
		} else if r.failed {
			return "", errors.New(r.text)
		}
		return r.text, nil
	case <-time.After(waitTimeout):
		return "", errors.New("no reply")
	}
}

// read sorts the client's output into replies and notifications. A reply is the lines
// between "%begin ID" and either "%end ID" or "%error ID".
func (c *controlClient) read(stdout io.Reader) {
	defer close(c.replies)
	var id string // of the reply being read
	var text strings.Builder
	for lines := bufio.NewReader(stdout); ; {
		line, err := lines.ReadString('\n')
		switch {
		case err != nil:
			return
		case id != "" && (line == "%end "+id || line == "%error "+id):
			c.replies <- reply{text.String(), line == "%error "+id}
			id = ""
			text.Reset()
		case id != "":
			text.WriteString(line)
		case strings.HasPrefix(line, "%begin "):
			id = strings.TrimPrefix(line, "%begin ")
		case strings.HasPrefix(line, "%output "):
			select {
			case c.output <- struct{}{}:
			default:
			}
		}
	}
}
