package cluster

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/valkey-io/valkey-go"
)

// Scripts have flags, and can ask about permissions, from this version of Redis on. Valkey calls itself Redis 7.2.
const leastVersion = 7

// forbidden returns the first command that a node needs and its user may not run. Because of its
// first line, a replica or a Valkey that is out of memory refuses it too.
var forbidden = valkey.NewLuaScript(`#!lua
local records, lease = '` + recordsKey + `', '` + keyPrefix + `node:any'
for _, command in ipairs({
	{'HGET', records, 'f'}, {'HMGET', records, 'f'}, {'HGETALL', records}, {'HSET', records, 'f', 'v'}, {'HDEL', records, 'f'},
	{'GET', lease}, {'SET', lease, 'v'}, {'EXISTS', lease}, {'DEL', lease},
	{'SADD', lease, 'v'}, {'SREM', lease, 'v'}, {'SMEMBERS', lease}, {'MULTI'}, {'EXEC'},
}) do
	if not redis.acl_check_cmd(unpack(command)) then return command[1] end
end
return ''`)

// Check reports why the Valkey cannot be trusted with a store, or nil. Until a later Check passes, updates fail for the same reason.
func (v *Valkey) Check(ctx context.Context) error {
	err := v.check(ctx)
	if !IsAway(err) {
		v.unfit.Store(&err)
	}
	return err
}

func (v *Valkey) check(ctx context.Context) error {
	info, err := v.do(ctx, "INFO").ToString()
	if err != nil {
		return v.explain(err)
	}
	config, _ := v.do(ctx, "CONFIG", "GET", "appendfsync").AsStrMap() // a hosted one may forbid it
	if err := checkSettings(info, config["appendfsync"]); err != nil {
		return fmt.Errorf("the Valkey at %s %w", v.Addr, err)
	}
	command, err := forbidden.Exec(ctx, v.client(), nil, nil).ToString()
	if err == nil && command != "" {
		return fmt.Errorf("the Valkey at %s does not let this user run %s on the keys %s* (see its ACL)", v.Addr, command, keyPrefix)
	}
	return v.explain(err)
}

// checkSettings is given the answer to INFO, and the setting appendfsync if that is known.
func checkSettings(info, appendfsync string) error {
	fields := map[string]string{}
	for line := range strings.Lines(info) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		fields[name] = value
	}
	majorText, _, _ := strings.Cut(fields["redis_version"], ".")
	major, _ := strconv.Atoi(majorText) // anything else counts as too old
	switch {
	case major < leastVersion:
		return fmt.Errorf("is Redis %.20q, and a node needs Redis %d or Valkey", fields["redis_version"], leastVersion)
	case fields["aof_enabled"] != "1" || appendfsync != "" && appendfsync != "always":
		return errors.New("would lose scores and bans in a crash (set appendonly yes and appendfsync always)")
	case fields["maxmemory"] != "0" && strings.HasPrefix(fields["maxmemory_policy"], "allkeys"):
		return errors.New("would drop scores and bans when it is full (set maxmemory-policy noeviction)")
	}
	return nil
}
