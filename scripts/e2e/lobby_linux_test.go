package e2e

import (
	"net"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/net/dns/dnsmessage"

	"netsnake/scripts/internal/rig"
)

// announceOn starts a server on a machine of a LAN, and waits until it is announced.
func announceOn(t *testing.T, m rig.Machine, name string, flags ...string) *rig.Server {
	t.Helper()
	server := rig.ServerOf(rig.Start(t, m.Command(append([]string{rig.Command(t, "netsnaked"), "--data", "", "--announce", name}, flags...)...)...))
	server.WaitLog("msg=announcing")
	return server
}

// menuOn starts a client on a machine of a LAN, and waits for its menu.
func menuOn(t *testing.T, m rig.Machine, flags ...string) *rig.Terminal {
	t.Helper()
	term := rig.InTerminal(t, 80, 24, m.Command(commandLine(t, flags...)...)...)
	term.WaitFor("Play here")
	return term
}

// findServer goes from the menu to the rooms of the only server that is announced.
func findServer(term *rig.Terminal, name string) {
	term.Press("Down", "Enter")
	term.WaitFor("» " + name)
	term.WaitFor("Enter rooms")
	term.Press("Enter")
	term.WaitFor("Your name")
}

func waitForPattern(term *rig.Terminal, pattern string) string {
	return term.Watch(pattern, regexp.MustCompile(pattern).MatchString)
}

func TestHostIsFoundAndJoined(t *testing.T) {
	t.Parallel()
	if !rig.Isolate(t) {
		return
	}
	lan := rig.NewLAN(t)
	hostMachine, friendMachine := lan.NewMachine(), lan.NewMachine()
	rig.ServerOf(rig.Start(t, hostMachine.Command(rig.Command(t, "netsnaked"), "--data", "")...)) // it takes the port, and is not announced
	host, friend := menuOn(t, hostMachine, "--name", "ann"), menuOn(t, friendMachine)
	if open := rig.Output(t, hostMachine.Command("ss", "--no-header", "--listening", "--numeric", "--tcp", "--udp")...); strings.Count(open, "\n") != 1 {
		t.Errorf("before anybody has asked, these sockets are open:\n%s", open)
	}

	host.Press("Down", "Down", "Enter")
	t.Log(host.WaitFor("No rooms are listed"))
	host.WaitFor(hostMachine.Addr + ":7626")
	host.Press("Enter")
	host.WaitFor("Round time")
	host.Press("Friday", "Enter")
	rooms := func() string {
		return rig.Output(t, friendMachine.Command(rig.Command(t, "netsnake"), hostMachine.Addr, "7626", "--rooms")...)
	}
	rig.WaitUntil(t, "the room", func() bool { return rooms() == "world    1  Friday\n" })

	findServer(friend, "ann's game")
	friend.Press("bo", "Down")
	t.Log(waitForPattern(friend, `» Friday +world +1 playing`))
	friend.Press("Enter")
	rig.WaitUntil(t, "the friend in it", func() bool { return rooms() == "world    2  Friday\n" })

	host.Press("C-c")
	t.Log(host.WaitFor("Quit, and stop hosting?"))
	host.Press("Enter")
	if got := host.Wait(); got != (rig.Result{}) {
		t.Errorf("the host ended with %+v", got)
	}
	friend.WaitFor("the server stopped")
}

func TestAnnouncedServersComeAndGo(t *testing.T) {
	t.Parallel()
	if !rig.Isolate(t) {
		return
	}
	const name = "St. Anne's 뱀"
	lan := rig.NewLAN(t)
	first, late := lan.NewMachine(), lan.NewMachine()
	server := announceOn(t, first, name, "--listen", "127.0.0.1:1234", "--listen", first.Addr+":9000")
	late.SetPlugged(false)
	namesake := rig.ServerOf(rig.Start(t, late.Command(rig.Command(t, "netsnaked"), "--data", "", "--announce", name)...))
	namesake.WaitLog("cannot announce for now.*no IPv4 network")

	near, far := menuOn(t, first), menuOn(t, lan.NewMachine())
	late.SetPlugged(true)
	for _, term := range []*rig.Terminal{near, far} {
		term.Press("Down", "Enter")
	}
	for _, term := range []*rig.Terminal{near, far} {
		waitForPattern(term, name+` +`+first.Addr+`:9000 +\d players? +\d+ ms`)
		t.Log(waitForPattern(term, name+` +`+late.Addr+` +\d players? +\d+ ms`))
	}
	server.Signal(syscall.SIGTERM)
	far.Watch("one server", func(screen string) bool { return strings.Count(screen, name) == 1 })
}

func TestAnAddressWorksWithoutMulticast(t *testing.T) {
	t.Parallel()
	if !rig.Isolate(t) {
		return
	}
	lan := rig.NewLAN(t)
	deaf, alone := lan.NewMachine(), lan.NewMachine()
	deaf.Configure("nft 'add table inet lan; add chain inet lan in { type filter hook input priority 0; }; add rule inet lan in udp dport 5353 drop'") // as some Wi-Fi does
	announceOn(t, deaf, "club")
	term := menuOn(t, lan.NewMachine())
	term.Press("Down", "Enter")
	term.WaitFor("None yet")
	term.Press(deaf.Addr, "Enter")
	term.WaitFor("No rooms are listed")

	tunnelled := lan.NewMachine()
	tunnelled.Configure("ip link set eth0 multicast off")
	term = menuOn(t, tunnelled, "--name", "ann")
	term.Press("Down", "Down", "Enter")
	term.WaitFor("Not announced")
	term.WaitFor("netsnake " + tunnelled.Addr)
	rig.Output(t, deaf.Command(rig.Command(t, "netsnake"), tunnelled.Addr, "--rooms")...)

	alone.SetPlugged(false)
	term = menuOn(t, alone, "--name", "ann")
	term.Press("Down", "Enter")
	term.WaitFor("Cannot search")
	term.Press("Escape")
	term.WaitFor("Play here")
	term.Press("Down", "Enter")
	term.WaitFor("No local network")
	term.Press("Down", "Enter")
	term.WaitFor("Score")
	term.Press("C-c") // nobody else is there, so it does not ask
	if got := term.Wait(); got != (rig.Result{}) {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyMulticastQuestionsAreAnswered(t *testing.T) {
	t.Parallel()
	if !rig.Isolate(t) {
		return
	}
	m := rig.NewLAN(t).NewMachine()
	announceOn(t, m, "club")
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.ParseIP(rig.LANAddr)}) // Linux sends multicast by that address's interface
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(err)
	defer conn.Close()
	// A first answer shows that the server's address is resolved, so that the other questions arrive in order.
	for _, round := range [][]string{{"224.0.0.251"}, {m.Addr, "224.0.0.251"}} {
		for id, to := range round {
			question, err := (&dnsmessage.Message{Header: dnsmessage.Header{ID: uint16(id)}, Questions: []dnsmessage.Question{
				{Name: dnsmessage.MustNewName("_netsnake._tcp.local."), Type: dnsmessage.TypePTR, Class: dnsmessage.ClassINET},
			}}).Pack()
			must(err)
			_, err = conn.WriteToUDP(question, &net.UDPAddr{IP: net.ParseIP(to), Port: 5353})
			must(err)
		}
		must(conn.SetReadDeadline(time.Now().Add(30 * time.Second)))
		packet := make([]byte, 1500)
		n, err := conn.Read(packet)
		must(err)
		var answer dnsmessage.Message
		must(answer.Unpack(packet[:n]))
		if int(answer.ID) != len(round)-1 {
			t.Errorf("it answered a question that was sent to %s", round[answer.ID])
		}
	}
}

func TestRoomsFlag(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--bots", "0")
	wantOneLine(t, run(t, "netsnake", server.Host, server.Port, "--rooms"), 0, "netsnake: note: there are no rooms to list")
	for _, flags := range [][]string{{"--room", "secret"}, {"--room", "big den", "--mode", "world", "--rounds", "1", "--listed"}, {"--room", "big den"}, {"--mode", "duel"}} {
		netsnake(t, append(flags, server.Host, server.Port, "--name", "ann")...).WaitFor("Esc leave")
	}
	want := rig.Result{Stdout: "world    2  big den\nduel     1\n"}
	rig.WaitUntil(t, "the list "+want.Stdout, func() bool { return run(t, "netsnake", server.Host, server.Port, "--rooms") == want })
	wantOneLine(t, run(t, "netsnake", shortGame(t), "--rooms"), 1, "netsnake: this server speaks only the classic protocol, and has no rooms")
}
