package main_test

import (
	"encoding/binary"
	"io"
	"sync/atomic"

	"netsnake/scripts/internal/rig"
)

// A packetTap puts a server's TCP streams together from its IPv4 packets. It must
// see them before any is lost, so that there are repeats but no gaps.
type packetTap struct {
	open    atomic.Pointer[rig.Tap]
	payload atomic.Int64
	streams map[uint16]*tappedStream // by the client's port
}

type tappedStream struct {
	first, next uint32 // sequence numbers
	out         io.WriteCloser
}

func (p *packetTap) receive(packet []byte) {
	const synFlag = 0x02
	segment := packet[packet[0]&0x0f*4:]
	port, sequence := binary.BigEndian.Uint16(segment[2:]), binary.BigEndian.Uint32(segment[4:])
	data, syn := segment[segment[12]>>4*4:], segment[13]&synFlag != 0

	switch s, open := p.streams[port], p.open.Load(); {
	case syn && open != nil && (s == nil || s.first != sequence):
		if p.streams == nil {
			p.streams = map[uint16]*tappedStream{}
		} else if s != nil {
			_ = s.out.Close()
		}
		p.streams[port] = &tappedStream{first: sequence, next: sequence + 1, out: (*open)()}
	case s != nil && s.next-sequence < uint32(len(data)):
		fresh := data[s.next-sequence:]
		s.next += uint32(len(fresh))
		p.payload.Add(int64(len(fresh)))
		_, _ = s.out.Write(fresh)
	}
}

func (p *packetTap) close() {
	for _, s := range p.streams {
		_ = s.out.Close()
	}
}
