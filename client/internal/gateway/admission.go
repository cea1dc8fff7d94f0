package gateway

import (
	"encoding/binary"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	// maxHandshakes is how many connections may be short of a session at once.
	maxHandshakes = 256

	// minStay is the least time for which a connection counts against its address.
	// So the limit on an address is also one on its handshakes in a second.
	minStay = time.Second

	// maxRefusals is how many connections may be being told why they are refused, each for up to refusalTimeout.
	maxRefusals, refusalTimeout = 64, 2 * time.Second
)

// A refusal comes before the client has named its language, and so is never translated.
type refusal string

const (
	errFull         refusal = "the game is full: try again later"
	errAddressFull  refusal = "there are too many sessions from your address"
	errHandshakeCap refusal = "too many people are connecting: try again in a moment"
)

func (r refusal) Error() string { return string(r) }

// An admission keeps the counts behind the limits on connections.
type admission struct {
	maxSessions, maxPerAddr int
	refusals                chan struct{} // a semaphore

	mu                   sync.Mutex
	sessions, handshakes int
	perAddr              map[netip.Prefix]int
}

func newAdmission(maxSessions, maxPerAddr int) *admission {
	return &admission{maxSessions: maxSessions, maxPerAddr: maxPerAddr, refusals: make(chan struct{}, maxRefusals), perAddr: map[netip.Prefix]int{}}
}

// A ticket is one connection's place in the counts. Only one goroutine may use it.
type ticket struct {
	admission  *admission
	network    netip.Prefix
	issued     time.Time
	inProgress bool // its handshake is
}

func (a *admission) admit(addr netip.Addr) (*ticket, error) {
	network := netip.PrefixFrom(addr, min(addr.BitLen(), 64)).Masked()
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case a.maxPerAddr > 0 && a.perAddr[network] >= a.maxPerAddr:
		return nil, errAddressFull
	case a.sessions >= a.maxSessions:
		return nil, errFull
	case a.handshakes >= maxHandshakes:
		return nil, errHandshakeCap
	}
	a.sessions++
	a.handshakes++
	a.perAddr[network]++
	return &ticket{a, network, time.Now(), true}, nil
}

func (t *ticket) endHandshake() {
	a := t.admission
	a.mu.Lock()
	defer a.mu.Unlock()
	if t.inProgress {
		t.inProgress = false
		a.handshakes--
	}
}

func (t *ticket) release() {
	t.endHandshake()
	a := t.admission
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sessions--
	time.AfterFunc(minStay-time.Since(t.issued), func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.perAddr[t.network]--; a.perAddr[t.network] == 0 {
			delete(a.perAddr, t.network)
		}
	})
}

// refuse tells a client why, with no key exchange, and does not wait.
func (g *Gateway) refuse(conn *net.TCPConn, why error) {
	select {
	case g.admission.refusals <- struct{}{}:
	default:
		conn.Close()
		return
	}
	go func() {
		defer func() { <-g.admission.refusals }()
		defer conn.Close()
		_ = conn.SetDeadline(time.Now().Add(refusalTimeout))
		_, _ = conn.Write(append([]byte(serverVersion+"\r\n"), disconnectPacket(why.Error())...))
		g.warnings.Do(func() { g.Log.Warn("refused a session", "client", addrPort(conn.RemoteAddr()), "cause", why) })
		_, _ = io.CopyN(io.Discard, conn, inputBurst) // a close with its bytes unread would be a reset, which can overtake ours
	}()
}

// disconnectPacket returns SSH_MSG_DISCONNECT as it is sent before any cipher is agreed (RFC 4253,
// sections 6 and 11.1). Package ssh has no call that sends one.
func disconnectPacket(text string) []byte {
	const tooManyConnections, headerSize, blockSize, minPadding = 12, 5, 8, 4
	payload := ssh.Marshal(struct {
		Reason         uint32 `sshtype:"1"`
		Text, Language string
	}{Reason: tooManyConnections, Text: text})
	padding := minPadding + -(headerSize+len(payload)+minPadding)&(blockSize-1)
	packet := append(binary.BigEndian.AppendUint32(nil, uint32(1+len(payload)+padding)), byte(padding))
	return append(append(packet, payload...), make([]byte, padding)...)
}
