package store_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"os"
	"testing"

	"github.com/valkey-io/valkey-go"

	"netsnake/epollsrv/internal/cluster"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// format2 returns the records that release 1.1.0 left in a Valkey, with their version. The sample never changes.
func format2(t *testing.T) map[string]string {
	text, err := os.ReadFile("testdata/valkey-format-2.json")
	var fields map[string]string
	if err := errors.Join(err, json.Unmarshal(text, &fields)); err != nil {
		t.Fatal(err)
	}
	return fields
}

func (f *fixture) wantFormat2() {
	f.t.Helper()
	f.Adopt(f.t.Context(), atUsualPace)
	f.want(f.names(), "보라 Denㅋㅋ denㅋㅋ Evaㅋ Ann")
	f.want(f.levels(), " pond")
	f.want(fmt.Sprint(f.Summary().Ratings), "[{Ann 1662 1 true} {보라 1338 1 true}]")
	f.want(f.statuses("ann/A ann/B 보라/B evaㅋ/E EVAㅋ/A"), `["yours" "taken" "yours" "yours" "taken"]`)
	f.want(f.statuses("Denㅋㅋ/C denㅋㅋ/D Denㅋㅋ/D"), `["yours" "yours" "taken"]`) // 1.1.0 told these two apart
	for _, c := range []store.Client{{Name: wire.NameKey("RUDEㅋ")}, {Key: "K"}, {Addr: netip.MustParseAddr("192.0.2.9")}, {Name: "ann", ShownName: "ann (guest)", Guest: true}} {
		if _, banned := f.Summary().BanOn(c, f.now); !banned {
			f.t.Errorf("%+v is no longer banned", c)
		}
	}

	f.want(f.duel(2, "보라/B", "Ann/A", -1), "{1423 85}")
	f.want(f.score("ann/A 20 ann/A 200"), "[0 1]")
	_, err := f.Remove(f.t.Context(), "보라")
	f.check(err)
	f.want(f.names(), "ann Denㅋㅋ denㅋㅋ Evaㅋ")
}

func TestValkeysRecordsOfFormat2OpenWhole(t *testing.T) {
	t.Parallel()
	url := startValkey(t)
	options, err := valkey.ParseURL(url)
	if err != nil {
		t.Fatal(err)
	}
	client, err := valkey.NewClient(options)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	command := client.B().Hset().Key("netsnake:records").FieldValue().FieldValueIter(maps.All(format2(t)))
	if err := client.Do(t.Context(), command.Build()).Error(); err != nil {
		t.Fatal(err)
	}
	newFixture(t, func() (store.Backend, error) { return cluster.ParseURL(url, nil) }).wantFormat2()
}

func TestABackupOfFormat2RestoresWhole(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		backup := store.Records{}
		for key, value := range format2(t) {
			backup[key] = []byte(value)
		}
		delete(backup, "version")
		f.check(f.Restore(t.Context(), backup))
		f.wantFormat2()
	})
}

func TestOldTablesOfAnotherBoardStay(t *testing.T) {
	onEachBackend(t, func(t *testing.T, f *fixture) {
		small := wire.Table{Mode: wire.Solo, Speed: wire.Normal, Rows: 10, Cols: 10}
		f.check(f.Restore(t.Context(), store.RecordsOf([]wire.Scores{{Table: small, Entries: []wire.Entry{{Name: "ann", Score: 10}}}})))
		f.Adopt(t.Context(), func(wire.Table) store.TableID { return solo })
		f.score("bo 20")
		f.want(f.names()+fmt.Sprint(len(f.Tables())), "ann2")
	})
}
