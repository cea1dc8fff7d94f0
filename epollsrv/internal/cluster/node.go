package cluster

import (
	"context"
	"encoding/json"
	"hash/crc32"
	"log/slog"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/valkey-io/valkey-go"

	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

const (
	// A node renews its leases with each heartbeat. They run out a lease after the last.
	heartbeatEvery, lease = time.Second, 5 * time.Second

	// tagBits leaves room beside a tag in a room's ID.
	tagBits = 23
)

// The directory's keys are:
//
//	nodes      a set of addresses, some of which may be of dead nodes
//	node:ADDR  the node's listing, as JSON; it is alive while this is there
//	room:NAME  the address of the node that has the room
//	duel       that of a node on which somebody is waiting for a public duel
//
// Each script starts by taking the node's address and the lease in milliseconds.
const prelude = `local me, lease, prefix = ARGV[1], ARGV[2], '` + keyPrefix + `'
local function holder(key)
	local node = redis.call('GET', prefix .. key)
	if node == me or node and redis.call('EXISTS', prefix .. 'node:' .. node) == 1 then return node end
end
local function take(key) redis.call('SET', prefix .. key, me, 'PX', lease) end
`

// heartbeat takes the node's list of rooms, whether a duel is waiting, and the names of its rooms. It returns the other nodes and their lists.
var heartbeat = valkey.NewLuaScript(prelude + `
redis.call('SET', prefix .. 'node:' .. me, ARGV[3], 'PX', lease)
redis.call('SADD', prefix .. 'nodes', me)
local duel = holder('duel')
if ARGV[4] == 'true' and (duel or me) == me then take('duel') end
if ARGV[4] == 'false' and duel == me then redis.call('DEL', prefix .. 'duel') end
for i = 5, #ARGV do
	if (holder('room:' .. ARGV[i]) or me) == me then take('room:' .. ARGV[i]) end
end
local others = {}
for _, node in ipairs(redis.call('SMEMBERS', prefix .. 'nodes')) do
	local rooms = redis.call('GET', prefix .. 'node:' .. node)
	if not rooms then redis.call('SREM', prefix .. 'nodes', node) end
	if rooms and node ~= me then others[#others+1] = node; others[#others+1] = rooms end
end
return others`)

// findRoom takes a name, and whether to claim it if it is free. It returns the node that has it.
var findRoom = valkey.NewLuaScript(prelude + `
local node = holder('room:' .. ARGV[3]) or me
if node == me and ARGV[4] == 'true' then take('room:' .. ARGV[3]) end
return node`)

// findRival takes whether the player can move, and is for a node on which nobody waits. It returns the node on which to duel.
var findRival = valkey.NewLuaScript(prelude + `
local node = holder('duel')
if (node or me) == me then
	take('duel')
elseif ARGV[3] == 'true' then
	redis.call('DEL', prefix .. 'duel')
	return node
end
return me`)

// A Node is one server's place in the directory. It is an operator.Cluster.
type Node struct {
	valkey    *Valkey
	addr      string
	proxyPort int
	others    atomic.Pointer[others]
	failure   atomic.Pointer[error] // of the latest heartbeat
}

// A listing is what a node publishes with each heartbeat.
type listing struct {
	wire.Rooms
	ProxyPort int `json:"proxy_port,omitempty"`
}

// others is what the latest heartbeat has said of the other nodes.
type others struct {
	addrs map[int32]string // by tag
	rooms wire.Rooms
}

// NewNode returns the node that clients reach at an address, and gateways at another port of it, unless that is 0.
// It is in the directory once it runs.
func NewNode(v *Valkey, addr string, proxyPort int) *Node {
	n := &Node{valkey: v, addr: addr, proxyPort: proxyPort}
	n.failure.Store(new(error))
	n.others.Store(&others{})
	return n
}

// tagOf follows from the address, so that a node has its tag while Valkey is away, and after an upgrade. It is never 0.
func tagOf(addr string) int32 { return 1 + int32(crc32.ChecksumIEEE([]byte(addr))%(1<<tagBits-1)) }

// Tag is part of operator.Cluster.
func (n *Node) Tag() int32 { return tagOf(n.addr) }

// Rooms is part of operator.Cluster.
func (n *Node) Rooms() wire.Rooms { return n.others.Load().rooms }

func (n *Node) run(ctx context.Context, script *valkey.Lua, args ...string) valkey.ValkeyResult {
	return script.Exec(ctx, n.valkey.client(), nil, append([]string{n.addr, strconv.FormatInt(lease.Milliseconds(), 10)}, args...))
}

// Err is part of operator.Cluster.
func (n *Node) Err() error { return *n.failure.Load() }

// Locate is part of operator.Cluster.
func (n *Node) Locate(ctx context.Context, s operator.Search) operator.Place {
	addr := n.find(ctx, s)
	if addr == "" {
		return operator.Place{}
	}
	var published listing
	_ = n.valkey.do(ctx, "GET", keyPrefix+"node:"+addr).DecodeJSON(&published) // a gateway is then told that it cannot follow
	return operator.Place{Addr: addr, ProxyPort: published.ProxyPort}
}

func (n *Node) find(ctx context.Context, s operator.Search) (addr string) {
	switch {
	case s.Tag != 0:
		return n.addrOf(ctx, s.Tag)
	case s.Room != "":
		addr, _ = n.run(ctx, findRoom, s.Room, strconv.FormatBool(!s.Watch)).ToString() // a heartbeat logs the failure
	default:
		addr, _ = n.run(ctx, findRival, strconv.FormatBool(s.CanMove)).ToString()
	}
	if addr == n.addr {
		return ""
	}
	return addr
}

func (n *Node) addrOf(ctx context.Context, tag int32) string {
	if addr := n.others.Load().addrs[tag]; addr != "" {
		return addr
	}
	nodes, _ := n.valkey.do(ctx, "SMEMBERS", keyPrefix+"nodes").AsStrSlice() // it may be newer than the last heartbeat
	for _, addr := range nodes {
		if tagOf(addr) == tag {
			return addr
		}
	}
	return ""
}

// Run keeps the node in the directory and its store up to date, until ctx ends. It then leaves the directory.
func (n *Node) Run(ctx context.Context, server operator.Server, scores *store.Store, log *slog.Logger) {
	for ticker := time.Tick(heartbeatEvery); ctx.Err() == nil; {
		err := n.beat(ctx, server.Census(), scores)
		before := *n.failure.Swap(&err)
		switch {
		case ctx.Err() != nil || (err == nil) == (before == nil) && IsAway(err) == IsAway(before):
		case IsAway(err):
			go log.Warn("cannot reach Valkey", "error", err.Error()) // a stuck log must not cost the leases
		case err != nil:
			go log.Error("cannot use Valkey", "error", err.Error())
		default:
			go log.Info("reached Valkey again")
		}
		select {
		case <-ticker:
		case <-ctx.Done():
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), heartbeatEvery)
	defer cancel()
	n.valkey.do(ctx, "DEL", keyPrefix+"node:"+n.addr) // or else the lease runs out
}

func (n *Node) beat(ctx context.Context, c operator.Census, scores *store.Store) error {
	ctx, cancel := context.WithTimeout(ctx, heartbeatEvery)
	defer cancel()
	rooms, _ := json.Marshal(listing{c.Rooms, n.proxyPort}) // which has only numbers and strings
	nodes, err := n.run(ctx, heartbeat, append([]string{string(rooms), strconv.FormatBool(c.DuelWaits)}, c.Names...)...).AsStrMap()
	if err != nil {
		return n.valkey.explain(err)
	}
	found := &others{addrs: map[int32]string{}}
	for addr, text := range nodes {
		var list wire.Rooms
		_ = json.Unmarshal([]byte(text), &list) // a later release's rooms are left out, at worst
		found.addrs[tagOf(addr)], found.rooms = addr, room.Merge(found.rooms, list)
	}
	n.others.Store(found)
	if err := n.valkey.Check(ctx); err != nil { // it may have been restarted with other settings
		return err
	}
	return scores.Refresh(ctx)
}
