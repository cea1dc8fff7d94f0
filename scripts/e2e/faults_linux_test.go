package e2e

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

const greeting = "SNK1"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func send(t *testing.T, conn net.Conn, b []byte) {
	t.Helper()
	_, err := conn.Write(b)
	must(t, err)
}

func reset(t *testing.T, conn *net.TCPConn) {
	t.Helper()
	must(t, errors.Join(conn.SetLinger(0), conn.Close()))
}

// readToEnd expects whole frames and messages, a game over, and a clean close.
func readToEnd(t *testing.T, r io.Reader) (last wire.Message) {
	t.Helper()
	for decoder := wire.NewDecoder(r); ; {
		f, m, err := decoder.Receive()
		if errors.Is(err, wire.ErrGameOver) {
			break
		}
		must(t, err)
		last = m
		if m != nil {
			continue
		}
		body := slices.DeleteFunc(slices.Clone(f.Cells), func(cell int32) bool { return cell != 1 })
		if len(body) != 3+int(f.Score)/10 || f.Cells[f.HeadX*faultCols+f.HeadY] != 1 {
			t.Fatalf("a frame mixes two ticks: %v", f)
		}
	}
	if extra, err := io.ReadAll(r); len(extra) > 0 || err != nil {
		t.Fatalf("after the game over: %d bytes and %v", len(extra), err)
	}
	return last
}

func TestClientThatNeverReads(t *testing.T) {
	t.Parallel()
	fx := startFaultFixture(t)
	conn := fx.DialSmallBuffer()
	fx.waitMetric("netsnake_skipped_frames_total", 10)
	fx.waitFramesWithLowCPU(50)
	conn.Close() // or its ending would wait for it
	fx.checkRecovered()
}

// The kernel takes only a part of these frames when a client with a small buffer falls behind.
var largeFrames = []string{"--rows", "40", "--delay", "100ms"}

func TestClientThatReadsAByteAtATime(t *testing.T) {
	t.Parallel()
	fx := startFaultFixture(t, largeFrames...)
	fx.waitFrames(3) // so that the loop's buffer holds other frames than this client's
	conn := fx.DialSmallBuffer()
	var taken bytes.Buffer
	slowly := iotest.OneByteReader(conn)
	rig.WaitUntil(t, "frames to be skipped", func() bool {
		_, err := io.CopyN(&taken, slowly, 1000) // under half a frame for each frame sent
		must(t, err)
		fx.waitFrames(1)
		return fx.Metric("netsnake_skipped_frames_total") > faultCols
	})
	must(t, conn.CloseWrite())
	readToEnd(t, io.MultiReader(&taken, slowly))
	fx.checkRecovered()
}

func TestKeyFlood(t *testing.T) {
	t.Parallel()
	fx := startFaultFixture(t)
	began, conn := time.Now(), fx.Dial()
	flooder := startHealthyClient(conn)
	fx.healthy = append(fx.healthy, flooder) // its own game is unharmed too
	go func() {
		harmless := []byte(strings.Repeat("d\x00\x00\x00a\x00\x00\x00\xff\xff\xff\xff\x06\x00\x00\x00", 4096))
		for err := error(nil); err == nil; {
			_, err = conn.Write(harmless)
		}
	}()
	fx.waitMetric("netsnake_throttled_clients_total", 1)
	fx.waitFramesWithLowCPU(75)
	if frames, took := flooder.frames.Load(), time.Since(began); frames > int64(took/faultDelay)+2 {
		t.Errorf("the flood sped its game up: %d frames in %v", frames, took)
	}
	fx.healthy = fx.healthy[:len(fx.healthy)-1]
	reset(t, conn)
	fx.checkRecovered()
}

func TestRandomBytes(t *testing.T) {
	t.Parallel()
	fx := startFaultFixture(t)
	source := rand.NewChaCha8([32]byte{})
	join := wire.AppendMessage([]byte(greeting), wire.Join{})
	for _, opening := range slices.Repeat([][]byte{nil, []byte(greeting), join, wire.AppendWord(join, -500)}, 25) {
		noise := make([]byte, 1+rand.New(source).IntN(3000)+600)
		_, _ = source.Read(noise) // it cannot fail
		conn := fx.Dial()
		send(t, conn, slices.Concat(opening, noise))
		must(t, conn.CloseWrite())
		last := readToEnd(t, conn)
		if goodbye, _ := last.(wire.Goodbye); (opening != nil) != (goodbye.Reason == wire.Invalid) {
			t.Fatalf("after %q and noise, the last message is %v", opening, last)
		}
		conn.Close()
	}
	if drops := fx.Metric(`netsnake_drops_total{reason="message"}`); drops != 75 {
		t.Errorf("%v were dropped for a message, want 75", drops)
	}
	fx.checkRecovered()
}

func TestResetsInMidFrame(t *testing.T) {
	t.Parallel()
	fx := startFaultFixture(t, largeFrames...)
	var stalled []*net.TCPConn // the server holds the rest of a frame for these
	for range 20 {
		stalled = append(stalled, fx.DialSmallBuffer())
	}
	fx.waitMetric("netsnake_skipped_frames_total", 200)
	for i, conn := range stalled {
		for _, conn := range []*net.TCPConn{conn, fx.Dial()} {
			_, err := io.ReadFull(conn, make([]byte, 1+130*i))
			must(t, err)
			reset(t, conn)
		}
	}
	fx.checkRecovered()
}

func TestRapidConnectsAndCloses(t *testing.T) {
	t.Parallel()
	fx := startFaultFixture(t, "--max-players", "1000") // so that a leaked player slot would fill the server
	for i := range 3000 {
		switch conn := fx.Dial(); i % 5 {
		case 0:
			conn.Close()
		case 1:
			reset(t, conn)
		case 2:
			send(t, conn, []byte("w\x00\x00\x00s\x00")) // must not reach the next connection on this descriptor
			conn.Close()
		case 3:
			send(t, conn, []byte(greeting))
			reset(t, conn)
		case 4:
			if f, err := wire.NewDecoder(conn).Next(); err != nil || f.HeadX != 2 || f.HeadY != 5 {
				t.Fatalf("connection %d began with %+v and %v", i, f, err)
			}
			conn.Close()
		}
		if i%300 == 0 { // these take descriptors that have just been freed
			fx.healthy, fx.files = append(fx.healthy, startHealthyClient(fx.Dial())), fx.files+1
		}
	}
	fx.checkRecovered()
}

func TestFilesRunOutAndComeBack(t *testing.T) {
	t.Parallel()
	fx := startFaultFixture(t)
	began, limit := time.Now(), fx.Limit(unix.RLIMIT_NOFILE, uint64(fx.files)+5)
	var conns []*net.TCPConn
	for range 20 {
		conns = append(conns, fx.Dial())
	}
	fx.WaitLog(`level=WARN .*too many open files`)
	fx.waitFramesWithLowCPU(50)

	for i, conn := range conns { // each close frees a descriptor for the next, until the limit is lifted
		if i == len(conns)/2 {
			fx.Limit(unix.RLIMIT_NOFILE, limit)
		}
		_, err := wire.NewDecoder(conn).Next()
		must(t, err)
		conn.Close()
	}
	if tries, took := fx.Metric("netsnake_accept_errors_total"), time.Since(began); tries < 1 || tries > 10*took.Seconds()+1 {
		t.Errorf("%v failures to accept in %v, want at most 10 a second", tries, took)
	}
	fx.checkRecovered()
}

func TestBrokenLogPipe(t *testing.T) {
	t.Parallel()
	for name, closes := range map[string]bool{"nobody reads it": false, "it closes": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, log := rig.NetsnakedOnPipe(t, faultFlags("-v")...)
			fx := newFaultFixture(t, server)
			if closes {
				log.Close()
			}
			for range 20 { // a line for each key: more than the pipe and the queue hold
				conn := fx.Dial()
				send(t, conn, bytes.Repeat([]byte("d\x00\x00\x00"), 900))
				must(t, conn.CloseWrite())
				readToEnd(t, conn)
				conn.Close()
			}
			if !closes {
				fx.waitMetric("netsnake_dropped_log_records_total", 1)
			}
			fx.checkRecovered()
		})
	}
}

func TestStoppedServerDoesNotCatchUp(t *testing.T) {
	const pause = 25 * faultDelay
	t.Parallel()
	server := rig.Netsnaked(t, faultFlags()...)
	began, fx := time.Now(), newFaultFixture(t, server)
	frames := &fx.healthy[0].frames

	fx.Signal(syscall.SIGSTOP)
	rig.WaitUntil(t, "the server to stop", func() bool {
		return !slices.ContainsFunc(fx.Proc().Threads("status"), func(status string) bool { return !strings.Contains(status, "(stopped)") })
	})
	time.Sleep(pause + faultDelay) // the next tick may have been a delay away
	fx.Signal(syscall.SIGCONT)
	fx.waitFrames(int64(pause / faultDelay)) // a burst would bring these at once
	if got, ran := frames.Load(), time.Since(began)-pause; got > int64(ran/faultDelay)+3 {
		t.Errorf("%d frames in %v of running", got, ran)
	}
	if within, all := fx.Metric(`netsnake_tick_lateness_seconds_bucket{le="1"}`), fx.Metric("netsnake_tick_lateness_seconds_sum"); within == 0 || all < pause.Seconds() {
		t.Errorf("%v ticks were within a second, and all were %v s late", within, all)
	}
	fx.checkRecovered()
}
