package link

import "net"

// LANHost returns the IPv4 address at which others are likeliest to reach this machine, or
// nothing if it has none. Bridges and tunnels are made later than a network card, so come after it.
func LANHost() string {
	interfaces, _ := net.Interfaces() // a failure leaves none to choose from
	for _, iface := range interfaces {
		addrs, _ := iface.Addrs()
		for _, addr := range addrs {
			if n, ok := addr.(*net.IPNet); ok && iface.Flags&net.FlagRunning != 0 && n.IP.To4() != nil && n.IP.IsGlobalUnicast() {
				return n.IP.String()
			}
		}
	}
	return ""
}
