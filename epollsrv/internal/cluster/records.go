package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/valkey-io/valkey-go"

	"netsnake/epollsrv/internal/store"
)

const (
	// recordsKey is a hash of all the records. Its versionField has their format, and then a word that each write changes.
	recordsKey, versionField = keyPrefix + "records", "version"

	// fieldsPerCommand is far below what Valkey allows.
	fieldsPerCommand = 1000
)

var errChanged = errors.New("another node has written meanwhile")

// commit takes the version that was read, and then fields and their values, where an empty one deletes. The
// first line has Valkey refuse all of it when it is out of memory, and not a part.
var commit = valkey.NewLuaScript(`#!lua
if (redis.call('HGET', KEYS[1], 'version') or '') ~= ARGV[1] then return 0 end
for i = 2, #ARGV, 2 do
	if ARGV[i+1] == '' then redis.call('HDEL', KEYS[1], ARGV[i]) else redis.call('HSET', KEYS[1], ARGV[i], ARGV[i+1]) end
end
return 1`)

func newVersion() string { return fmt.Sprint(store.Format, " ", rand.Text()) }

// checkVersion lets older formats pass, since package store migrates their records.
func (v *Valkey) checkVersion(version string) error {
	format, _, _ := strings.Cut(version, " ")
	if number, err := strconv.Atoi(format); version != "" && (err != nil || number > store.Format) {
		return fmt.Errorf("the leaderboard in Valkey at %s has the format %.10q, and this server reads %d", v.Addr, format, store.Format)
	}
	return nil
}

// Get is part of store.Backend.
func (v *Valkey) Get(ctx context.Context, keys ...string) (store.Records, error) {
	found, _, err := v.get(ctx, keys)
	return found, err
}

func (v *Valkey) get(ctx context.Context, keys []string) (found store.Records, version string, err error) {
	values, err := v.do(ctx, "HMGET", append([]string{recordsKey, versionField}, keys...)...).AsStrSlice()
	if err != nil {
		return nil, "", v.explain(err)
	}
	found = store.Records{}
	for i, value := range values[1:] {
		if value != "" {
			found[keys[i]] = []byte(value)
		}
	}
	return found, values[0], v.checkVersion(values[0])
}

// Update is part of store.Backend. Of the nodes that write at once one always succeeds, and the others try again.
func (v *Valkey) Update(ctx context.Context, edit func(store.Getter) (store.Records, error)) (err error) {
	if unfit := v.unfit.Load(); unfit != nil && *unfit != nil {
		return *unfit
	}
	for err = errChanged; errors.Is(err, errChanged); {
		err = v.tryUpdate(ctx, edit)
	}
	return err
}

func (v *Valkey) tryUpdate(ctx context.Context, edit func(store.Getter) (store.Records, error)) error {
	var read *string // the version at the first read
	changes, err := edit(func(keys ...string) (store.Records, error) {
		found, version, err := v.get(ctx, keys)
		if read == nil {
			read = &version
		} else if err == nil && version != *read {
			err = errChanged
		}
		return found, err
	})
	if err != nil || len(changes) == 0 {
		return err
	}
	args := []string{*read, versionField, newVersion()}
	for key, value := range changes {
		args = append(args, key, string(value))
	}
	stored, err := commit.Exec(ctx, v.client(), []string{recordsKey}, args).AsBool()
	if err == nil && !stored {
		return errChanged
	}
	return v.explain(err)
}

// Dump is part of store.Backend.
func (v *Valkey) Dump(ctx context.Context) (store.Records, error) {
	fields, err := v.do(ctx, "HGETALL", recordsKey).AsStrMap()
	all := store.Records{}
	for key, value := range fields {
		if key != versionField {
			all[key] = []byte(value)
		}
	}
	return all, errors.Join(v.explain(err), v.checkVersion(fields[versionField]))
}

// Replace is part of store.Backend.
func (v *Valkey) Replace(ctx context.Context, all store.Records) error {
	commands := valkey.Commands{v.command("MULTI"), v.command("DEL", recordsKey), v.command("HSET", recordsKey, versionField, newVersion())}
	for keys := range slices.Chunk(slices.Collect(maps.Keys(all)), fieldsPerCommand) {
		args := []string{recordsKey}
		for _, key := range keys {
			args = append(args, key, string(all[key]))
		}
		commands = append(commands, v.command("HSET", args...))
	}
	for _, result := range v.client().DoMulti(ctx, append(commands, v.command("EXEC"))...) {
		if err := result.Error(); err != nil {
			return v.explain(err)
		}
	}
	return nil
}
