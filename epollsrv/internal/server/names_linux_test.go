package server_test

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/store"
	"netsnake/epollsrv/internal/store/boltfile"
	"netsnake/wire"
	"netsnake/wire/secure"
)

var annsKey, bosKey = keyOf('a'), keyOf('b')

func keyOf(seed byte) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed([]byte(strings.Repeat(string(seed), ed25519.SeedSize)))
}

// A lookupBackend runs a hook before each look-up of names.
type lookupBackend struct {
	store.Backend
	hook func() error
}

func (b lookupBackend) Get(ctx context.Context, keys ...string) (store.Records, error) {
	if err := b.hook(); err != nil {
		return nil, err
	}
	return b.Backend.Get(ctx, keys...)
}

// withOwners serves with a store in which ann and bo own their names.
func withOwners(t *testing.T, c epollsrv.Config, hook func() error) (*rig, *store.Store) {
	t.Helper()
	db, err := boltfile.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	s := store.New(lookupBackend{db, hook})
	for name, key := range map[string]ed25519.PrivateKey{"ann": annsKey, "bo": bosKey} {
		if _, err := s.Record(t.Context(), []store.Game{{Player: store.Player{Name: name, Key: publicKey(key)}, Points: 1}}); err != nil {
			t.Fatal(err)
		}
	}
	c.Operator, c.Seed = &operator.Link{Store: s}, nil
	return listen(t, c).serve(), s
}

func noHook() error { return nil }

func publicKey(key ed25519.PrivateKey) string { return wire.Prove(key, nil, "").Key }

// A recordReader is the reading side of an encrypted link.
type recordReader struct {
	conn      io.Reader
	link      *secure.Link
	plaintext []byte
}

func (r *recordReader) Read(b []byte) (int, error) {
	for len(r.plaintext) == 0 {
		n, err := r.conn.Read(b)
		if err == nil {
			r.plaintext, err = r.link.Open(nil, b[:n])
		}
		if err != nil {
			return 0, err
		}
	}
	n := copy(b, r.plaintext)
	r.plaintext = r.plaintext[n:]
	return n, nil
}

// encrypted returns a player whose handshake is done.
func (r *rig) encrypted() *player {
	p, offer := r.join(), secure.NewOffer()
	next[wire.Welcome](p.greet(offer.Message()))
	welcome := bytes.Clone(p.decoder.Text())
	link, err := offer.Finish(welcome, next[wire.Handshake](p))
	if err != nil {
		r.t.Fatal(err)
	}
	p.link, p.decoder = link, wire.NewDecoder(&recordReader{conn: p.TCPConn, link: link})
	return p
}

// joinAs proves a key, unless that is nil.
func (r *rig) joinAs(join wire.Join, key ed25519.PrivateKey) *player {
	p := r.encrypted()
	if key != nil {
		join.Proof = wire.Prove(key, p.link.Binding, join.Name)
	}
	p.tell(join)
	return p
}

// verdict reads on until the server has said how the player stands with its name, or has said goodbye.
func (p *player) verdict() string {
	p.t.Helper()
	for {
		switch _, m, err := p.decoder.Receive(); m := m.(type) {
		case wire.Joined:
			return string(m.NameStatus)
		case wire.Goodbye:
			return m.Text
		default:
			if err != nil {
				p.t.Fatal(err)
			}
		}
	}
}

func TestOnlyASignatureOfThisLinkProvesAName(t *testing.T) {
	t.Parallel()
	r, _ := withOwners(t, endless(), noHook)
	relayed := wire.Prove(annsKey, r.encrypted().link.Binding, "ann") // as a hostile server could get it
	const unproved = "the signature does not prove the key"
	for name, test := range map[string]struct {
		spoil func(j *wire.Join, binding []byte)
		want  string
	}{
		"the owner":      {func(*wire.Join, []byte) {}, "yours"},
		"no key":         {func(j *wire.Join, _ []byte) { j.Proof = wire.Proof{} }, "taken"},
		"another key":    {func(j *wire.Join, b []byte) { j.Proof = wire.Prove(bosKey, b, "ann") }, "taken"},
		"relayed":        {func(j *wire.Join, _ []byte) { j.Proof = relayed }, unproved},
		"by another key": {func(j *wire.Join, b []byte) { j.Signature = wire.Prove(bosKey, b, "ann").Signature }, unproved},
		"another name":   {func(j *wire.Join, _ []byte) { j.Name = "cy" }, unproved},
		"no signature":   {func(j *wire.Join, _ []byte) { j.Signature = "" }, unproved},
		"a short key":    {func(j *wire.Join, _ []byte) { j.Key = "AAAA" }, unproved},
		"oversized":      {func(j *wire.Join, _ []byte) { j.Signature = strings.Repeat("A", 400) }, unproved},
		"huge":           {func(j *wire.Join, _ []byte) { j.Signature = strings.Repeat("A", 4000) }, "a message"},
	} {
		p := r.encrypted()
		join := wire.Join{Name: "ann", Proof: wire.Prove(annsKey, p.link.Binding, "ann")}
		test.spoil(&join, p.link.Binding)
		p.tell(join)
		if got := p.verdict(); !strings.HasPrefix(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
	plain := r.join().greet(wire.Join{Name: "ann", Proof: wire.Prove(annsKey, nil, "ann")})
	if got := plain.verdict(); got != "a key can be proved only on an encrypted link" {
		t.Errorf("in plain text: %q", got)
	}
}

func TestTheKeyLastsOnlyInAStore(t *testing.T) {
	t.Parallel()
	first, scores := withOwners(t, endless(), noHook)
	c := endless()
	c.Operator = &operator.Link{Store: scores}
	second, bare := listen(t, c).serve(), listen(t, endless()).serve()
	key := first.encrypted().link.Server
	if !key.Lasting || key != first.Key() || key != second.encrypted().link.Server || bare.encrypted().link.Server.Lasting {
		t.Errorf("the keys are %v, %v and %v", key, second.Key(), bare.Key())
	}
}

// askAboutDevices returns the answer, if there is one, and the text of the goodbye.
func (r *rig) askAboutDevices(request wire.Devices, key ed25519.PrivateKey) (answer wire.Devices, goodbye string) {
	p := r.encrypted()
	request.Proof = wire.Prove(key, p.link.Binding, request.Name)
	p.tell(request)
	_, m, _ := p.decoder.Receive()
	if refusal, ok := m.(wire.Goodbye); ok {
		return answer, refusal.Text
	}
	return m.(wire.Devices), next[wire.Goodbye](p).Text
}

func TestACodeGivesAnotherDeviceTheName(t *testing.T) {
	t.Parallel()
	r, _ := withOwners(t, endless(), noHook)
	laptop, invite := keyOf('l'), wire.Devices{Action: wire.InviteDevice, Name: "Ann"}
	if _, got := r.askAboutDevices(invite, laptop); got != "that name belongs to another device" {
		t.Error(got)
	}
	invited, _ := r.askAboutDevices(invite, annsKey)
	linked, _ := r.askAboutDevices(wire.Devices{Action: wire.LinkDevice, Code: invited.Code}, laptop)
	if got := r.joinAs(wire.Join{Name: linked.Name}, laptop).verdict(); got != "yours" || linked.Name != "Ann" {
		t.Errorf("got %s, after %+v", got, linked)
	}
}

func TestRivalsSeeWhoIsAGuest(t *testing.T) {
	t.Parallel()
	r, _ := withOwners(t, roomy(), noHook)
	join := wire.Join{Name: "ann", Mode: wire.Duel, Room: "den"}
	r.joinAs(join, nil).verdict()
	owner := r.joinAs(join, annsKey)
	roster := next[wire.Roster](owner)
	if len(roster.Players) != 2 || roster.Players[0].Name != "ann (guest)" || roster.Players[1].Name != "ann" {
		t.Errorf("got %+v", roster)
	}
}

func TestNameThatCannotBeCheckedMakesAGuestAndHoldsUpNoGame(t *testing.T) {
	t.Parallel()
	stuck := make(chan struct{})
	c := quick()
	c.Loops = 1
	r, _ := withOwners(t, c, func() error {
		<-stuck
		return errors.New("the disk has failed")
	})
	waiting := r.joinAs(wire.Join{Name: "ann"}, annsKey)
	r.join().playQuick()
	got := waiting.verdict()
	close(stuck)
	got += " " + r.joinAs(wire.Join{Name: "ann"}, annsKey).verdict()
	if got != "unchecked unchecked" {
		t.Error(got)
	}
}

func TestLeavingAPublicDuelLosesRating(t *testing.T) {
	t.Parallel()
	c := roomy()
	c.Delay, c.Dialect.Cols = 20*time.Millisecond, 128
	r, scores := withOwners(t, c, noHook)
	for _, test := range []struct {
		join wire.Join
		want string
	}{{wire.Join{Room: "den"}, "{0 0}"}, {wire.Join{Bot: true}, "{0 0}"}, {wire.Join{}, "{1662 162}"}} {
		test.join.Name, test.join.Mode = "bo", wire.Duel
		bo := r.joinAs(test.join, bosKey)
		bo.verdict()
		ann := r.joinAs(wire.Join{Name: "ann", Mode: wire.Duel, Room: test.join.Room}, annsKey)
		next[wire.Joined](ann)
		start := ann.frame().HeadY
		r.await("the first move", func() bool { return ann.frame().HeadY != start })
		bo.Close()
		if got := fmt.Sprint(next[wire.Result](ann).Rating); got != test.want {
			t.Errorf("against %+v: got %s, want %s", test.join, got, test.want)
		}
	}
	if got := fmt.Sprint(next[wire.Ratings](r.join().greet(wire.Scores{})).Entries, scores.Summary().Ratings); got != "[{ann 1662 1 true} {bo 1338 1 true}] [{ann 1662 1 true} {bo 1338 1 true}]" {
		t.Error(got)
	}
}

func TestBanOnAGuestSparesTheOwner(t *testing.T) {
	t.Parallel()
	r, scores := withOwners(t, endless(), noHook)
	if err := scores.Ban(t.Context(), store.Ban{Target: store.Target{Name: "ann", Guest: true}}); err != nil {
		t.Fatal(err)
	}
	ann := wire.Join{Name: "Ann"}
	if got := r.joinAs(ann, bosKey).verdict() + ", " + r.joinAs(ann, annsKey).verdict(); got != "you are banned from this server, yours" {
		t.Error(got)
	}
}

func TestBanReachesAKeyThatIsBeingChecked(t *testing.T) {
	t.Parallel()
	asked, banned := make(chan struct{}), make(chan struct{})
	r, scores := withOwners(t, endless(), func() error {
		close(asked)
		<-banned
		return nil
	})
	ann := r.joinAs(wire.Join{Name: "ann"}, annsKey)
	<-asked
	err := scores.Ban(t.Context(), store.Ban{Target: store.Target{Key: publicKey(annsKey)}})
	close(banned)
	if got := ann.verdict(); got != "you are banned from this server" && got != "unchecked" || err != nil { // the second is for a disk that took a second
		t.Error(got, err)
	}
}

func TestBanSendsAwayAGuestWhoIsPlaying(t *testing.T) {
	t.Parallel()
	r, scores := withOwners(t, endless(), noHook)
	guest, owner := r.joinAs(wire.Join{Name: "Ann"}, nil), r.joinAs(wire.Join{Name: "ann"}, annsKey)
	guest.verdict()
	owner.verdict()
	if err := scores.Ban(t.Context(), store.Ban{Target: store.Target{Name: "ann", Guest: true}}); err != nil {
		t.Fatal(err)
	}
	_ = guest.SetDeadline(time.Now().Add(waitLimit / 10))
	if got := guest.verdict(); got != "you are banned from this server" || r.Stats().Players != 1 {
		t.Errorf("got %q, with %d left", got, r.Stats().Players)
	}
}

func TestWelcomeSaysWhenNoScoresAreKept(t *testing.T) {
	t.Parallel()
	with, _ := withOwners(t, endless(), noHook)
	for r, want := range map[*rig]bool{with: false, listen(t, endless()).serve(): true} {
		p := r.join()
		p.send("SNK1")
		if next[wire.Welcome](p).NoScores != want {
			t.Errorf("no_scores is not %t", want)
		}
	}
}

func TestAPlayerKeepsItsKeyWhileTheStoreDoesNotAnswer(t *testing.T) {
	t.Parallel()
	stuck := make(chan struct{})
	defer close(stuck)
	c := endless()
	r, _ := withOwners(t, c, func() error {
		<-stuck
		return nil
	})
	ann, bo := r.joinAs(wire.Join{Name: "ann"}, annsKey), r.joinAs(wire.Join{Name: "bo"}, bosKey)
	ann.verdict()
	bo.verdict()
	for _, client := range r.operator.Server.Clients() {
		if client.Key == "" || client.Status != wire.NameUnchecked {
			t.Errorf("got %+v", client)
		}
	}
}
