package server_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/store"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A livePlayer is a player that reads the live stream.
type livePlayer struct {
	*player
	packets *live.Decoder
}

func (p *player) live(request wire.Message) livePlayer {
	return livePlayer{p.greet(request), live.NewDecoder(p)}
}

// answer reads on until a joined or a goodbye comes, and returns the token or the reason.
func (p livePlayer) answer() string {
	p.t.Helper()
	for {
		packet, err := p.packets.Receive()
		if err != nil {
			p.t.Fatal(err)
		}
		switch m := packet.Message.(type) {
		case wire.Joined:
			return m.Token
		case wire.Goodbye:
			return string(m.Reason)
		}
	}
}

// result reads on until a result comes.
func (p livePlayer) result() wire.Result {
	p.t.Helper()
	for {
		packet, err := p.packets.Receive()
		if result, ok := packet.Message.(wire.Result); ok {
			return result
		} else if err != nil {
			p.t.Fatal(err)
		}
	}
}

func (p *player) reset() {
	_ = p.SetLinger(0)
	p.Close()
}

func TestResumeFromAnotherAddress(t *testing.T) {
	t.Parallel()
	r := listen(t, roomy()).serve()
	p := r.joinFrom("127.0.0.2").live(wire.Join{Live: true})
	tokens := []string{p.answer()}

	// The loops take turns, so some of these arrive on another than the session's.
	for i, lose := range []func(*player){(*player).reset, func(p *player) { p.Close() }, func(*player) {}, (*player).reset} {
		before := p.String()
		lose(p.player)
		p = r.joinFrom(fmt.Sprint("127.0.0.", 3+i)).live(wire.Resume{Token: tokens[i]})
		tokens = append(tokens, p.answer())
		r.awaitLog(fmt.Sprintf("msg=resumed %s from=%v online=1", before, p.LocalAddr()))
	}
	p.tell(wire.Leave{})
	if got := p.answer(); got != "left" {
		t.Errorf("after leaving: %q", got)
	}
	r.awaitLog(`msg=left ` + p.String() + ` score=0 cause="it left" online=0`)
	for _, token := range tokens {
		if secret := token[strings.LastIndex(token, ".")+1:]; len(secret) < 26 || strings.Contains(r.logged(), secret) {
			t.Errorf("the token %q is short, or in the log", token)
		}
	}
	if got := r.join().live(wire.Resume{Token: tokens[len(tokens)-1]}).answer(); got != "expired" {
		t.Errorf("a token of a finished game got %q", got)
	}
}

func TestSilentLiveClientIsDetachedAndItsOldSocketClosed(t *testing.T) {
	t.Parallel()
	r := listen(t, roomy()).serve()
	p := r.join().live(wire.Join{Live: true})
	p.answer()
	r.awaitLog(fmt.Sprintf(`msg="link lost" %v cause="it fell silent"`, p))
	if _, err := io.ReadAll(p); err != nil || r.Stats().Players != 1 {
		t.Errorf("got %v, with %+v", err, r.Stats())
	}
}

func TestResultIsKeptUntilTheClientLeaves(t *testing.T) {
	t.Parallel()
	r := listen(t, quick()).serve()
	p := r.join().live(wire.Join{Live: true})
	token := p.answer()
	p.send(string(live.Command{Op: live.OpCommit, Value: 9}.Append(live.Command{Op: live.OpTurn + live.Op(game.Up), Value: 1}.Append(nil))))
	want := p.result()
	p.Close() // as one does that has given a silent link up
	again := r.join().live(wire.Resume{Token: token})
	again.answer()
	if got := again.result(); got != want || got.Cause != wire.HitWall {
		t.Errorf("got %+v, and then %+v", want, got)
	}
	if _, err := again.packets.Receive(); !errors.Is(err, wire.ErrGameOver) {
		t.Errorf("after the result: %v", err)
	}
	again.tell(wire.Leave{})
	again.Close()
	r.awaitEmpty()
}

func TestDrainDoesNotWaitForAResumeThatCannotCome(t *testing.T) {
	r := listen(t, roomy()).serve()
	gone, going := r.join().live(wire.Join{Live: true}), r.join().live(wire.Join{Live: true})
	gone.answer()
	going.answer()
	gone.reset()
	r.awaitLog(`msg="link lost"`)
	go func() { _ = r.Shutdown(context.Background()) }()
	r.awaitLog(`cause="the server stopped"`)
	going.reset()
	if err, s := <-r.served, r.Stats(); !errors.Is(err, epollsrv.ErrServerClosed) || s.Players != 0 || s.Connections != 0 {
		t.Errorf("in the end: %v and %+v", err, s)
	}
}

func TestGamesThatHaveNoSocketKeepNobodyOut(t *testing.T) {
	t.Parallel()
	c := roomy()
	c.Loops, c.MaxPerAddr = 1, 2
	r := listen(t, c).serve()
	var tokens []string
	for range 3 {
		p := r.join().live(wire.Join{Live: true})
		tokens = append(tokens, p.answer())
		p.reset()
		r.awaitLog(`msg="link lost" ` + p.String())
		time.Sleep(2 * time.Millisecond) // the loop's clock must tell them apart
	}
	r.await("the one that has waited longest to go", func() bool { return r.Stats().Players == 2 })
	if got := r.join().live(wire.Resume{Token: tokens[0]}).answer(); got != "idle" {
		t.Errorf("the first got %q", got)
	}
	if got := r.join().live(wire.Resume{Token: tokens[2]}).answer(); !strings.Contains(got, ".") {
		t.Errorf("the last got %q", got)
	}
}

func TestABanReachesTheAddressThatAPlayerHasResumedFrom(t *testing.T) {
	t.Parallel()
	c := roomy()
	r, scores := withOwners(t, c, noHook)
	p := r.joinFrom("127.0.0.2").live(wire.Join{Live: true})
	token := p.answer()
	p.reset()
	p = r.joinFrom("127.0.0.3").live(wire.Resume{Token: token})
	p.answer()
	if err := scores.Ban(t.Context(), store.Ban{Target: store.Target{Network: netip.MustParsePrefix("127.0.0.3/32")}}); err != nil {
		t.Fatal(err)
	}
	if got := p.answer(); got != "banned" {
		t.Error(got)
	}
}
