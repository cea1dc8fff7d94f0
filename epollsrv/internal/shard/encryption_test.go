package shard

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"netsnake/epollsrv/internal/archive"
	"netsnake/wire"
	"netsnake/wire/live"
	"netsnake/wire/secure"
)

func TestACaptureOfANamedResumedGameShowsNoSecret(t *testing.T) {
	for key, wantSeen := range map[byte]int{0: 3, 'A': 0} {
		n := newNetwork(t, 1, checkKeys)
		var capture []byte
		n.tap = func(b []byte) { capture = append(capture, b...) }
		p := n.join(wire.Join{Mode: wire.Arena, Name: "annabel", Room: "hideout"}, route{roundTrip: 80 * ms, key: key})
		n.run(time.Second)
		p.reset()
		n.runUntil("the end", p.closed)
		seen := 0
		for _, secret := range []string{"annabel", "hideout", p.joined.Token, "signature"} {
			seen += min(bytes.Count(capture, []byte(secret)), 1)
		}
		equal(t, "connections, the result and the secrets seen", fmt.Sprint(p.connections, p.result != nil, seen), fmt.Sprint(2, true, wantSeen))
	}
}

func TestEncryptionCostsOneRoundTrip(t *testing.T) {
	timeToJoin := func(r route) time.Duration {
		n := newNetwork(t, 1, checkKeys)
		p := n.join(wire.Join{Mode: wire.Solo, Name: "ann"}, r)
		return n.runUntil("the game", func() bool { return p.joined.Token != "" }).Round(time.Second)
	}
	equal(t, "plain", timeToJoin(route{roundTrip: time.Second}), 2*time.Second)
	equal(t, "encrypted", timeToJoin(route{roundTrip: time.Second, key: 'A'}), 3*time.Second)
}

func TestAnAlteredRecordEndsOnlyTheLink(t *testing.T) {
	for nth := range 12 { // which go both ways
		n := newNetwork(t, 1)
		p := n.join(wire.Join{Mode: wire.Wrap}, route{roundTrip: 80 * ms, encrypted: true})
		p.checksBoard = false
		n.run(2 * time.Second)
		left := nth
		n.tap = func(b []byte) {
			if left == 0 {
				b[nth] ^= 1
			}
			left--
		}
		n.run(20 * time.Second)
		equal(t, fmt.Sprint("after record ", nth), fmt.Sprint(p.connections, p.Status().Connection == live.Good), "2 true")
	}
}

func TestATokenFromAnEncryptedLinkResumesOnlyOnOne(t *testing.T) {
	n := newNetwork(t, 1)
	p := n.join(wire.Join{Mode: wire.Wrap}, route{encrypted: true})
	n.run(time.Second)
	thief := n.join(wire.Resume{Token: p.joined.Token}, route{})
	n.run(time.Second)
	equal(t, "the thief", thief.goodbye.Reason, wire.Expired)
	equal(t, "the player's connections", p.connections, 1)
}

func TestATokenGoesOnlyToTheServerThatMadeIt(t *testing.T) {
	n := newNetwork(t, 1)
	p := n.join(wire.Join{Mode: wire.Wrap}, route{encrypted: true})
	n.run(time.Second)
	n.key = secure.NewServerKey(secure.RandomKey(), true)
	p.reset()
	n.runUntil("the end", p.closed)
	equal(t, "the error", fmt.Sprint(p.Status().Err), "the server has been restarted or replaced, and the game is no longer there")
}

func TestWhatFollowsAHandshakeTooSoonEndsTheSession(t *testing.T) {
	h := newFixture(t)
	c := h.classic(wire.Duel).send(append(wire.AppendMessage(words(wire.Greeting), secure.NewOffer().Message()), 'w'))
	c.want(brief(wire.Goodbye{Reason: wire.Invalid, Text: "bytes have followed a handshake before its answer"}), "6")
}

func TestAHandshakeThatStallsIsGivenUp(t *testing.T) {
	h := newFixture(t)
	c := h.ask(secure.NewOffer().Message())
	h.run(10 * time.Second)
	c.want(brief(wire.Goodbye{Reason: wire.Idle, Text: "no join came within 10 s"}), "6")
}

func TestATrialStateHasNoKeyOfALink(t *testing.T) {
	n := newNetwork(t, 1)
	p := n.join(wire.Join{Mode: wire.Wrap}, route{encrypted: true})
	n.run(time.Second)
	cipher, _ := p.pipe.session.Cipher.MarshalBinary()
	for _, trial := range []bool{false, true} {
		saved, _ := archive.Save(func(a *archive.Archive) {
			a.Trial = trial
			n.Serialize(a)
		})
		equal(t, "the key is there", bytes.Contains(saved, cipher[:secure.KeySize]), !trial)
	}
}
