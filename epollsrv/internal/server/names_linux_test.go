package server_test

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/store"
	"netsnake/epollsrv/internal/store/boltfile"
	"netsnake/wire"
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
		if _, err := s.Record(t.Context(), []store.Game{{Player: store.Player{Name: name, Key: wire.Join{}.Signed(key, "any").Key}, Points: 1}}); err != nil {
			t.Fatal(err)
		}
	}
	c.Operator, c.Seed = &operator.Link{Store: s}, nil
	return listen(t, c).serve(), s
}

func noHook() error { return nil }

func (r *rig) challenged() (*player, string) {
	p := r.join()
	p.send("SNK1")
	return p, next[wire.Welcome](p).Challenge
}

func (r *rig) joinAs(join wire.Join, key ed25519.PrivateKey) *player {
	p, challenge := r.challenged()
	p.tell(join.Signed(key, challenge))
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

func TestOnlyAFreshSignatureProvesAName(t *testing.T) {
	t.Parallel()
	r, _ := withOwners(t, endless(), noHook)
	_, earlier := r.challenged()
	ann := wire.Join{Name: "ann"}
	const unproved = "the signature does not prove the key"
	for name, test := range map[string]struct {
		spoil func(j *wire.Join, challenge string)
		want  string
	}{
		"the owner":      {func(*wire.Join, string) {}, "yours"},
		"no key":         {func(j *wire.Join, _ string) { *j = ann }, "taken"},
		"another key":    {func(j *wire.Join, c string) { *j = ann.Signed(bosKey, c) }, "taken"},
		"replayed":       {func(j *wire.Join, _ string) { *j = ann.Signed(annsKey, earlier) }, unproved},
		"by another key": {func(j *wire.Join, c string) { j.Signature = ann.Signed(bosKey, c).Signature }, unproved},
		"another name":   {func(j *wire.Join, _ string) { j.Name = "cy" }, unproved},
		"no signature":   {func(j *wire.Join, _ string) { j.Signature = "" }, unproved},
		"a short key":    {func(j *wire.Join, _ string) { j.Key = "AAAA" }, unproved},
		"oversized":      {func(j *wire.Join, _ string) { j.Signature = strings.Repeat("A", 400) }, unproved},
		"huge":           {func(j *wire.Join, _ string) { j.Signature = strings.Repeat("A", 4000) }, "a message"},
	} {
		p, challenge := r.challenged()
		join := ann.Signed(annsKey, challenge)
		test.spoil(&join, challenge)
		p.tell(join)
		if challenge == earlier {
			t.Error("a challenge came twice")
		}
		if got := p.verdict(); !strings.HasPrefix(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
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
	err := scores.Ban(t.Context(), store.Ban{Target: store.Target{Key: wire.Join{}.Signed(annsKey, "any").Key}})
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
