package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"netsnake/scripts/internal/proc"
	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// onPty starts a program on a terminal of 80x24 with 256 colours, and returns its other end.
func onPty(b *testing.B, cmd *exec.Cmd) *os.File {
	b.Helper()
	cmd.Env = []string{"TERM=xterm-256color", "LANG=C.UTF-8", "XDG_CONFIG_HOME=" + b.TempDir()}
	master, err := pty.StartWithAttrs(cmd, &pty.Winsize{Rows: 24, Cols: 80}, &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1})
	if err != nil {
		b.Fatal(err)
	}
	// Only a file that is non-blocking from the start has deadlines.
	fd, _ := syscall.Dup(int(master.Fd()))
	_ = syscall.SetNonblock(fd, true)
	master.Close()
	window := os.NewFile(uintptr(fd), "window")
	b.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		window.Close()
	})
	return window
}

// drain reads until nothing has come for a while. It returns how much came, and when the last of it did.
func drain(window *os.File, first, quiet time.Duration) (size int, last time.Time) {
	var buffer [4096]byte
	for wait := first; ; wait = quiet {
		_ = window.SetReadDeadline(time.Now().Add(wait))
		n, err := window.Read(buffer[:])
		if err != nil {
			return size, last
		}
		size, last = size+n, time.Now()
	}
}

// lap returns the frames of a snake of 40 that goes round the board.
func lap() (frames [][]byte) {
	var path []point
	at := point{2, 2}
	for _, side := range []struct{ step, length int }{{3, 25}, {2, 15}, {1, 25}, {0, 15}} {
		for range side.length {
			at = point{at.row + steps[side.step].row, at.col + steps[side.step].col}
			path = append(path, at)
		}
	}
	for i, head := range path {
		f := wire.Frame{Cells: make([]int32, 600), HeadX: int32(head.row), HeadY: int32(head.col), Score: 370, Delay: 80}
		f.Cells[315] = wire.Food
		for back := range 40 {
			p := path[(i-back+len(path))%len(path)]
			f.Cells[p.row*30+p.col] = 1
		}
		frames = append(frames, f.Append(nil))
	}
	return frames
}

// BenchmarkFrameToScreen times each frame from a write on a loopback socket to
// the last byte read from the terminal. Turn about with the client, cat passes a
// byte along the same path, which shows what the kernel and this machine's noise cost.
func BenchmarkFrameToScreen(b *testing.B) {
	conns := make(chan net.Conn)
	addr := mockServer(b, func(conn net.Conn) { conns <- conn })
	clientWindow := onPty(b, exec.Command(rig.Command(b, "netsnake"), "--mute", "--classic", addr))
	toClient := <-conns

	conn, err := net.Dial("tcp", addr)
	if err != nil {
		b.Fatal(err)
	}
	defer conn.Close()
	cat := exec.Command("cat")
	cat.Stdin, err = conn.(*net.TCPConn).File()
	if err != nil {
		b.Fatal(err)
	}
	catWindow, toCat := onPty(b, cat), <-conns

	pass := func(conn net.Conn, window *os.File, data []byte) (milliseconds, size float64) {
		began := time.Now()
		_, _ = conn.Write(data)
		n, last := drain(window, 10*time.Second, 5*time.Millisecond)
		if n == 0 {
			b.Fatal("nothing reached the terminal")
		}
		return last.Sub(began).Seconds() * 1000, float64(n)
	}
	frames := lap()
	for _, f := range frames {
		pass(toClient, clientWindow, f)
	}
	var times, sizes, floor []float64
	for i := 0; b.Loop(); i++ {
		took, size := pass(toClient, clientWindow, frames[i%len(frames)])
		bare, _ := pass(toCat, catWindow, []byte{'x'})
		times, sizes, floor = append(times, took), append(sizes, size), append(floor, bare)
	}
	percentile := func(values []float64, p int) float64 {
		return slices.Sorted(slices.Values(values))[(len(values)-1)*p/100]
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(times, 50), "p50-ms")
	b.ReportMetric(percentile(times, 99), "p99-ms")
	b.ReportMetric(percentile(times, 99)/percentile(floor, 99), "p99/cat")
	b.ReportMetric(percentile(sizes, 50), "p50-bytes")
	b.ReportMetric(percentile(sizes, 100), "max-bytes")
}

// BenchmarkIdleMenu reads the scheduler's count of the client's processor time
// and wake-ups, over one second for each iteration.
func BenchmarkIdleMenu(b *testing.B) {
	for _, flag := range []string{"--mute", "--mute=false"} {
		b.Run(flag, func(b *testing.B) {
			cmd := exec.Command(rig.Command(b, "netsnake"), flag)
			drain(onPty(b, cmd), 10*time.Second, 2*time.Second)
			used := func() (nanoseconds, wakeUps float64) {
				for _, text := range proc.Process(cmd.Process.Pid).Threads("schedstat") {
					var ran, waited, slices float64
					_, _ = fmt.Sscan(text, &ran, &waited, &slices)
					nanoseconds, wakeUps = nanoseconds+ran, wakeUps+slices
				}
				if wakeUps == 0 {
					b.Skip("this kernel keeps no scheduler statistics")
				}
				return nanoseconds, wakeUps
			}
			ran, woke := used()
			for b.Loop() {
				time.Sleep(time.Second)
			}
			ranNow, wokeNow := used()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric((ranNow-ran)/1000/float64(b.N), "cpu-µs/s")
			b.ReportMetric(wokeNow-woke, "wake-ups")
		})
	}
}
