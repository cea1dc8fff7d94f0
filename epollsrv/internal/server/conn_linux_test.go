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
	c := quick()
	c.Delay = 100 * time.Millisecond
	p := listen(t, c).serve().join()
	var frames []wire.Frame
	for i := range up {
		frames = append(frames, p.frame()) // so that each byte is read by itself
		p.send(up[i : i+1])
	}
	if got := path(append(frames, p.rest()...)); !regexp.MustCompile(`^>>>+\^\^$`).MatchString(got) {
		t.Errorf("the snake went %s, want at least three steps right, and then up", got)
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
	if took := time.Since(began); took < shortLinger {
		t.Errorf("reset %v after connecting, want %v of lingering", took, shortLinger)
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
	for began := time.Now(); time.Since(began) < shortLinger*3/2; time.Sleep(50 * time.Millisecond) {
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

func TestSlowLinkIsNoStall(t *testing.T) {
	t.Parallel()
	// At this pace the server's socket has no room for longer than the stall timeout.
	c := quick()
	c.Dialect.Rows, c.Dialect.Cols, c.Listeners[0].Mode = 128, 128, wire.Wrap
	r := listenShort(t, c).serve()
	p := r.joinNarrow()
	var taken bytes.Buffer
	for began := time.Now(); time.Since(began) < shortStall*5/4; time.Sleep(100 * time.Millisecond) {
		if _, err := io.CopyN(&taken, p, 1000); err != nil {
			t.Fatal(err)
		}
	}
	if s := r.Stats(); s.Players != 1 || s.Stalled != 0 {
		t.Errorf("got %+v, want it still playing", s)
	}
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
	r := listen(t, c).serve()
	p := r.join()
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
	r := listenShort(t, c).serve()
	p := r.joinNarrow()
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
