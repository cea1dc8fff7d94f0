package server_test

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/wire"
)

const up, left, down = "w\x00\x00\x00", "a\x00\x00\x00", "s\x00\x00\x00"

func TestThreeKeysInOneWrite(t *testing.T) {
	r := listen(t, quick())
	p := r.join()
	p.send(up + left + down)
	r.serve()
	if got := path(p.rest()); got != "^<vvv" {
		t.Errorf("the snake went %s, want ^<vvv", got)
	}
}

func TestKeySentAByteAtATime(t *testing.T) {
	r := listen(t, endless()).serve()
	p := r.join()
	p.frame()
	for i := range up {
		p.send(up[i : i+1])
		r.await("the byte to be read by itself", func() bool {
			unread, err := unix.IoctlGetInt(p.serverEnd(), unix.SIOCINQ)
			return unread == 0 && err == nil
		})
	}
	r.awaitLog(fmt.Sprintf("msg=key %v code=119 turned=true\n", p))
	if keys := strings.Count(r.logged(), "msg=key"); keys != 1 {
		t.Errorf("it made %d keys", keys)
	}
}

func TestLog(t *testing.T) {
	r := listen(t, endless()).serve()
	first := r.join()
	r.awaitLog(fmt.Sprintf("level=INFO msg=connected %v online=1\n", first))
	second := r.join()
	r.awaitLog(fmt.Sprintf("level=INFO msg=connected %v online=2\n", second))
	second.send(left + up)
	r.awaitLog(fmt.Sprintf("level=DEBUG msg=key %v code=97 turned=false\n", second))
	r.awaitLog(fmt.Sprintf("level=DEBUG msg=key %v code=119 turned=true\n", second))
	first.frame()
	first.Close()
	r.awaitLog(fmt.Sprintf(`level=INFO msg=left %v score=0 cause="it closed the connection" online=1`, first))

	r = listen(t, quick()).serve()
	p := r.join()
	frames := p.rest()
	r.awaitLog(fmt.Sprintf(`level=INFO msg="game over" %v score=%d cause="hit a wall" online=0`, p, frames[len(frames)-1].Score))
}

func TestHalfCloseEndsTheGameInGoodOrder(t *testing.T) {
	r := listen(t, endless()).serve()
	p := r.join()
	if err := p.CloseWrite(); err != nil {
		t.Fatal(err)
	}
	if frames := p.rest(); len(frames) != 1 {
		t.Errorf("%d frames, want the first alone", len(frames))
	}
	r.awaitEmpty()
}

func TestResetFreesThePlayer(t *testing.T) {
	r := listen(t, endless()).serve()
	p := r.join()
	p.frame()
	if err := p.SetLinger(0); err != nil {
		t.Fatal(err)
	}
	p.Close()
	r.awaitLog(`cause="connection reset by peer" online=0`)
	r.awaitEmpty()
}

func TestKeysAfterGameOverAreNotResetAtOnce(t *testing.T) {
	t.Parallel()
	r := listenShort(t, quick()).serve()
	began, p := time.Now(), r.join()
	p.rest()
	r.await("the server to close", func() bool {
		_, err := p.Write([]byte(up))
		return err != nil
	})
	if took := time.Since(began); took < shortTimeouts.Linger {
		t.Errorf("reset %v after connecting, want %v of lingering", took, shortTimeouts.Linger)
	}
	r.awaitEmpty()
}

func TestKeysDoNotResetAnEndingThatIsStillOnItsWay(t *testing.T) {
	t.Parallel()
	// The whole game fits the server's socket, and not the client's.
	c := quick()
	c.Dialect.Cols = 40
	r := listenShort(t, c)
	p := r.joinNarrow()
	p.send(up)
	r.serve().awaitLog(`msg="game over"`)
	for began := time.Now(); time.Since(began) < shortTimeouts.Linger*3/2; time.Sleep(50 * time.Millisecond) {
		p.send(left)
	}
	if got := path(p.rest()); got != "^^" {
		t.Errorf("the snake went %s, want ^^", got)
	}
}

func TestSlowReaderGetsWholeFramesAndTheLastScore(t *testing.T) {
	t.Parallel()
	c := quick()
	c.Seed = new(uint64(47)) // whose only meal is in the last third of the way
	r := listen(t, c).serve()
	p := r.joinNarrow()
	r.awaitLog(`msg="game over"`)
	frames := p.rest()
	if last := frames[len(frames)-1]; !regexp.MustCompile(`^>+\?$`).MatchString(path(frames)) || last.HeadY != 63 || last.Score != 10 || !last.Ate {
		t.Errorf("the snake went %s to %+v, want steps and then a skip over a meal to column 63", path(frames), last)
	}
}

// readSlowly takes 20 KB a second for a while, and returns the longest time between two reads.
func (p *player) readSlowly(into io.Writer, length time.Duration) (longestGap time.Duration) {
	p.t.Helper()
	began := time.Now()
	for last := began; last.Sub(began) < length; last = time.Now() {
		time.Sleep(50 * time.Millisecond)
		if _, err := io.CopyN(into, p, 1000); err != nil {
			p.t.Fatal(err)
		}
		longestGap = max(longestGap, time.Since(last))
	}
	return longestGap
}

func TestSlowLinkIsNoStall(t *testing.T) {
	t.Parallel()
	// At this pace the server's socket has no room for longer than the stall timeout.
	c := quick()
	c.Dialect.Rows, c.Dialect.Cols, c.Listeners[0].Mode = 128, 128, wire.Wrap
	r := listenShort(t, c).serve()
	var p *player
	var taken bytes.Buffer
	r.await("a reader that this machine has not stalled", func() bool {
		p = r.joinNarrow()
		taken.Reset()
		drops := r.Stats().Stalled
		longestGap := p.readSlowly(&taken, shortTimeouts.Stall*3/2)
		dropped := r.Stats().Stalled > drops
		if longestGap < shortTimeouts.Stall/4 { // the window opens after every few reads
			if dropped {
				t.Fatalf("it was dropped, and had read at least every %v", longestGap)
			}
			return true
		}
		p.reset()
		r.awaitEmpty()
		return false
	})
	p.decoder = wire.NewDecoder(io.MultiReader(&taken, p))
	for range 8 {
		p.frame()
	}
	p.Close()
}

func TestKernelHoldsFewStaleFrames(t *testing.T) {
	t.Parallel()
	c := quick()
	c.Dialect, c.Listeners[0].Mode = wire.DefaultDialect(), wire.Wrap
	timeouts := usualTimeouts
	timeouts.Stall = time.Hour
	r := listenWith(t, c, timeouts, plainLog).serve()
	p := r.join()
	r.liftDeadLinkLimit(p)
	r.await("frames to be skipped", func() bool { return r.Stats().SkippedFrames > 500 })
	sent, received := int(r.Stats().Frames), 0
	raw, err := p.SyscallConn()
	if err == nil {
		err = raw.Control(func(fd uintptr) { received, _ = unix.IoctlGetInt(int(fd), unix.SIOCINQ) })
	}
	if held := sent - received/(4+c.Dialect.FrameLength()); err != nil || held > 5 {
		t.Errorf("the server's side holds %d frames, and %v", held, err)
	}
	p.Close()
}

func TestStoppingLeavesAStalledClientAWholeEnding(t *testing.T) {
	t.Parallel()
	c := quick()
	c.Listeners[0].Mode = wire.Wrap
	timeouts := shortTimeouts
	timeouts.Stall = time.Hour
	r := listenWith(t, c, timeouts, plainLog).serve()
	p := r.joinNarrow()
	r.liftDeadLinkLimit(p)
	r.await("frames to be skipped", func() bool { return r.Stats().SkippedFrames > 100 })
	p.send(strings.Repeat(left, 5000)) // more than the server will have read when it closes
	_ = r.Shutdown(ended())
	if s, frames := r.Stats(), p.rest(); len(frames) != int(s.Frames) || s.Stalled != 0 {
		t.Errorf("%d frames arrived, with %+v", len(frames), s)
	}
}

func TestStalledGameIsCutShort(t *testing.T) {
	t.Parallel()
	c := quick()
	c.Dialect.Rows, c.Dialect.Cols, c.Delay = 128, 128, 100*time.Millisecond
	r := listenShort(t, c).serve()
	r.joinNarrow()
	r.awaitLog(`cause="it stopped reading" online=0`)
}

// deadLinkLimit is how long the kernel keeps the server's socket while its client takes nothing.
func (p *player) deadLinkLimit() time.Duration {
	p.t.Helper()
	milliseconds, err := unix.GetsockoptInt(p.serverEnd(), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT)
	if err != nil {
		p.t.Fatal(err)
	}
	return time.Duration(milliseconds) * time.Millisecond
}

// liftDeadLinkLimit lets the only client take nothing for as long as a test needs, since no Timeouts govern the kernel.
func (r *rig) liftDeadLinkLimit(p *player) {
	r.t.Helper()
	r.await("its socket to be accepted", func() bool { return r.Stats().Frames > 0 })
	if err := unix.SetsockoptInt(p.serverEnd(), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, 0); err != nil {
		r.t.Fatal(err)
	}
}

func TestClientThatIsStoppedGetsAWholeEnding(t *testing.T) {
	t.Parallel()
	c := quick()
	c.Dialect.Rows, c.Listeners[0].Mode = 40, wire.Wrap
	r := listenShort(t, c).serve()
	began, p := time.Now(), r.joinNarrow()
	r.awaitLog(`level=WARN msg="dropped a stalled client"`)
	const kernelTick = 10 * time.Millisecond // by which it counts the time since it last sent
	if took, drops := time.Since(began), r.Stats().Stalled; took < shortTimeouts.Stall-kernelTick || drops != 1 {
		t.Errorf("%d dropped after %v, want one after %v", drops, took, shortTimeouts.Stall)
	}
	r.awaitLog(`cause="it stopped reading" online=0`)
	if limit := p.deadLinkLimit(); limit < shortTimeouts.Hold {
		t.Errorf("the kernel will throw the ending away after %v", limit)
	}
	p.send(up) // typed meanwhile; a closed socket would answer with a reset
	p.rest()
}

// The kernel would cut a frame short. So the server must be first, even in a game so slow that the socket takes ticks to fill.
func TestKernelGivesUpOnAStoppedClientLaterThanTheServer(t *testing.T) {
	for _, delay := range []time.Duration{time.Second, 8 * time.Second} {
		c := quick()
		c.Delay = delay
		p := listen(t, c).serve().join()
		p.frame()
		const ticksToFill = 3
		if limit := p.deadLinkLimit(); limit <= max(usualTimeouts.Stall, ticksToFill*delay)+usualTimeouts.StallCheck {
			t.Errorf("at a delay of %v, it gives up after %v", delay, limit)
		}
		p.Close()
	}
}
