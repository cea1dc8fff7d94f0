package main_test

import (
	"encoding/binary"
	"sync/atomic"
)

// A payloadCounter counts the bytes of a server's TCP streams, from its IPv4 packets. It must
// see them before any is lost, so that there are repeats but no gaps.
type payloadCounter struct {
	bytes   atomic.Int64
	streams map[uint16]*countedStream // by the client's port
}

type countedStream struct{ first, next uint32 } // sequence numbers

func (p *payloadCounter) receive(packet []byte) {
	const synFlag = 0x02
	segment := packet[packet[0]&0x0f*4:]
	port, sequence := binary.BigEndian.Uint16(segment[2:]), binary.BigEndian.Uint32(segment[4:])
	data, syn := segment[segment[12]>>4*4:], segment[13]&synFlag != 0

	switch s := p.streams[port]; {
	case syn && (s == nil || s.first != sequence):
		if p.streams == nil {
			p.streams = map[uint16]*countedStream{}
		}
		p.streams[port] = &countedStream{first: sequence, next: sequence + 1}
	case s != nil && s.next-sequence < uint32(len(data)):
		fresh := data[s.next-sequence:]
		s.next += uint32(len(fresh))
		p.bytes.Add(int64(len(fresh)))
	}
}
