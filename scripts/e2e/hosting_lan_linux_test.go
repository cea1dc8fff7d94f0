package e2e

import (
	"net"
	"net/netip"
	"regexp"
	"testing"
	"time"

	"golang.org/x/net/dns/dnsmessage"
	"golang.org/x/net/ipv4"

	"netsnake/scripts/internal/rig"
)

func TestQuestionFromARoutedSubnetGetsNoAnswer(t *testing.T) {
	t.Parallel()
	if !rig.Isolate(t) {
		return
	}
	m := rig.NewLAN(t).NewMachine()
	far := net.ParseIP("203.0.113.1") // the test is the machine's router, and has this address beyond that
	rig.Configure(t, "ip address add "+far.String()+"/32 dev lo")
	m.Configure("ip route add default via " + rig.LANAddr)
	announceOn(t, m, "club")
	sockets := rig.Output(t, m.Command("ss", "--no-header", "--all", "--numeric", "--udp")...)
	ports := regexp.MustCompile(`:(\d+)\s`).FindAllStringSubmatch(sockets, -1)
	if len(ports) != 1 {
		t.Errorf("want only the mDNS port to be open:\n%s", sockets)
	}

	udp, err := net.ListenUDP("udp4", nil)
	must(t, err)
	defer udp.Close()
	lan, err := net.InterfaceByName("lan")
	must(t, err)
	const nearID, farID = 1, 2
	ask := func(id uint16, from net.IP, to string) {
		question, err := (&dnsmessage.Message{Header: dnsmessage.Header{ID: id}, Questions: []dnsmessage.Question{
			{Name: dnsmessage.MustNewName("_netsnake._tcp.local."), Type: dnsmessage.TypePTR, Class: dnsmessage.ClassINET},
		}}).Pack()
		must(t, err)
		_, err = ipv4.NewPacketConn(udp).WriteTo(question, &ipv4.ControlMessage{Src: from, IfIndex: lan.Index}, net.UDPAddrFromAddrPort(netip.MustParseAddrPort(to)))
		must(t, err)
	}
	// An answer to a neighbour's question shows that those before it have been dealt with.
	for range 3 {
		for _, port := range ports {
			ask(farID, far, m.Addr+":"+port[1])
		}
		ask(farID, far, "224.0.0.251:5353") // as a router that forwards multicast would pass it on
		ask(nearID, net.ParseIP(rig.LANAddr), "224.0.0.251:5353")

		must(t, udp.SetReadDeadline(time.Now().Add(time.Minute)))
		packet := make([]byte, 1500)
		n, err := udp.Read(packet)
		must(t, err)
		var answer dnsmessage.Message
		must(t, answer.Unpack(packet[:n]))
		if answer.ID != nearID {
			t.Fatalf("it answered %v", far)
		}
	}
}

func TestTwoSubnetsOnOneCard(t *testing.T) {
	t.Parallel()
	if !rig.Isolate(t) {
		return
	}
	lan := rig.NewLAN(t)
	both, first, second := lan.NewMachine(), lan.NewMachine(), lan.NewMachine()
	second.Addr = "198.51.100.9"
	second.Configure("ip -4 address flush dev eth0 && ip address add " + second.Addr + "/24 dev eth0")
	both.Configure("ip address add 198.51.100.2/24 dev eth0")
	announceOn(t, both, "both")
	announceOn(t, second, "second")
	for m, want := range map[rig.Machine]string{
		first:  `both +` + both.Addr,
		second: `both +198.51.100.2`,
		both:   `second +` + second.Addr,
	} {
		term := menuOn(t, m)
		term.Press("Down", "Enter")
		waitForPattern(term, want+` +\d players? +\d+ ms`)
	}
}
