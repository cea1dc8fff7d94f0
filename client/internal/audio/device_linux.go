package audio

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Devices returns the ways to the speakers, the best first. Without cgo there is no audio
// library, so the samples are piped to a program. PipeWire serves both of these.
func Devices() []Device {
	return []Device{
		program("paplay", "--raw", "--format=s16le", "--rate="+strconv.Itoa(SampleRate), "--channels=1", "--latency-msec=50", "--client-name=netsnake"),
		program("aplay", "-q", "-t", "raw", "-f", "S16_LE", "-r", strconv.Itoa(SampleRate), "-c", "1", "-B", "60000"),
	}
}

const (
	// pipeSize is one page. The usual size holds 1.5 s, and every effect would be that late.
	pipeSize = 4096

	// writeTimeout is how long a program may refuse input. A sleeping sound server needs 2 s.
	writeTimeout = 5 * time.Second
)

func program(name string, args ...string) Device {
	return func(ctx context.Context) (io.WriteCloser, error) {
		reader, writer, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer reader.Close()
		_, _ = unix.FcntlInt(reader.Fd(), unix.F_SETPIPE_SZ, pipeSize) // if not, sound is only late

		cmd := exec.CommandContext(ctx, name, args...)
		cmd.Stdin = reader
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // keeps it away from the terminal
		if err := cmd.Start(); err != nil {
			writer.Close()
			return nil, err
		}
		return &pipe{writer, cmd}, nil
	}
}

type pipe struct {
	file *os.File
	cmd  *exec.Cmd
}

func (p *pipe) Write(b []byte) (int, error) {
	_ = p.file.SetWriteDeadline(time.Now().Add(writeTimeout))
	return p.file.Write(b)
}

func (p *pipe) Close() error {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait() // says only that it was killed
	return p.file.Close()
}
