package main_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"testing"
	"time"

	"github.com/pires/go-proxyproto"

	"netsnake/scripts/internal/player"
	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

//go:embed testdata/phone.js
var phoneScript string

// TestMeasureBrowser has Chromium pose as an upright phone. Its cases run one after another.
func TestMeasureBrowser(t *testing.T) {
	if *measureFor == 0 {
		t.Skip("this takes minutes, and needs -measure")
	}
	rig.Need(t, "chromium")
	t.Run("download", func(t *testing.T) {
		phone := newPhone(t, webBefore(t, startServer(t, "").Addr()), wire.World)
		fmt.Printf("the first download: %.2f MB\n", float64(phone.Downloaded())/1e6)
	})
	for _, mode := range []wire.Mode{wire.World, wire.Arena} {
		t.Run("draws/"+string(mode), func(t *testing.T) { measureDraws(t, mode) })
	}
	t.Run("swipes", measureSwipes)
}

func measureDraws(t *testing.T, mode wire.Mode) {
	const warmUp = 3 * time.Second // Chromium compiles the busiest code again
	phone := newPhone(t, webBefore(t, startServer(t, "").Addr()), mode)
	phone.Run(phoneScript + "phone.circle()")
	phone.Call("Emulation.setCPUThrottlingRate", `{"rate":4}`)
	time.Sleep(warmUp)
	phone.Eval("phone.draws.length = 0")
	time.Sleep(*measureFor)
	var draws []float64
	must(t, json.Unmarshal([]byte(phone.Eval("JSON.stringify(phone.draws)")), &draws))
	fmt.Printf("%s, slowed four times: median %.1f ms, p95 %.1f ms, of %d draws\n", mode, percentile(draws, 50), percentile(draws, 95), len(draws))
}

// measureSwipes compares the cells on which the head was painted with those on which the server turned it.
func measureSwipes(t *testing.T) {
	s := newSeat(t, startServer(t, ""))
	decrypter := net.JoinHostPort("127.0.0.1", rig.Decrypter(t, "127.0.0.1", s.server.Addr(), s.tap))
	far := rig.NewRelay(t, webBefore(t, decrypter), typicalRoundTrip, nil).Addr
	phone := newPhone(t, far, wire.Arena)
	var tally player.Tally
	for until := time.Now().Add(*measureFor); time.Now().Before(until); {
		recorder := s.record()
		phone.Open(linkTo(far, wire.Arena)) // since a recorder follows only one life
		rig.WaitUntil(t, "a snake", func() bool { return recorder.Game().Snake.Length > 0 })
		phone.WaitFor("{end game}")
		phone.Run(fmt.Sprintf("%s phone.steer(%d)", phoneScript, sharedReaction.Milliseconds()))
		rig.WaitUntil(t, "a crash", func() bool {
			if time.Now().After(until) {
				phone.Eval("phone.stop()")
			}
			return recorder.Game().Over
		})
		var seen player.Game
		must(t, json.Unmarshal([]byte(phone.Eval("JSON.stringify(phone.swipes)")), &seen.Keys))
		must(t, recorder.Game().Err)
		tally.Judge(seen, recorder.Game())
	}
	fmt.Printf("arena, %d ms: %d of %d swipes landed (%.1f%%); %d voided, %d unjudged\n", typicalRoundTrip.Milliseconds(),
		tally.Landed, tally.Turns, 100*float64(tally.Landed)/float64(tally.Turns), tally.Voided, tally.Unjudged)
}

func linkTo(web string, mode wire.Mode) string { return "http://" + web + "/?mode=" + string(mode) }

// newPhone returns one that is playing, with its sound on.
func newPhone(t *testing.T, web string, mode wire.Mode) *rig.Browser {
	t.Helper()
	phone := rig.Chromium(t)
	phone.BePhone(390, 844)
	phone.Open(linkTo(web, mode))
	phone.GiveName("ann")
	phone.WaitFor("{end game}")
	return phone
}

// webBefore starts netsnake-web, and returns its address. The server gets no PROXY header, which a decrypter would not take.
func webBefore(t *testing.T, server string) string {
	t.Helper()
	plain, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	l := &proxyproto.Listener{Listener: plain}
	t.Cleanup(func() { plain.Close() })
	go func() {
		for client, err := l.Accept(); err == nil; client, err = l.Accept() {
			go passOn(client, server)
		}
	}()
	web := rig.Start(t, rig.WebCommand(t), "--listen", "127.0.0.1:0", "--server-proxy", l.Addr().String())
	return web.WaitLog(`msg=listening addr=(\S+)`)[1]
}

func passOn(client net.Conn, server string) {
	defer client.Close()
	upstream, err := net.Dial("tcp", server)
	if err != nil {
		return
	}
	go func() {
		defer upstream.Close()
		_, _ = io.Copy(upstream, client)
	}()
	_, _ = io.Copy(client, upstream)
}
