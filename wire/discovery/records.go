package discovery

import (
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/net/dns/dnsmessage"
)

const (
	serviceName = "_netsnake._tcp.local."
	nameKey     = "name"

	// allServices is what a browser asks for to list the types of service (RFC 6763, section 9).
	allServices = "_services._dns-sd._udp.local."

	// These are the seconds for which an answer may be cached (RFC 6762, sections 10 and 6.7).
	multicastTTL, unicastTTL = 120, 10
)

// An instance is a server as DNS-SD (RFC 6763) describes it.
type instance struct {
	name string // see [CheckName]
	id   string // random, since nothing looks for a clash of names
	port uint16
}

// label returns the first of the instance's DNS name. It has at most 63 bytes, and no dot, which would split it.
func (i instance) label() string {
	name := strings.NewReplacer(".", " ", `\`, " ").Replace(i.name)
	suffix := " (" + i.id + ")"
	return strings.ToValidUTF8(name[:min(len(name), 63-len(suffix))], "") + suffix
}

// records returns all that there is to say of the instance.
func (i instance) records(addrs []netip.Addr, ttl uint32) []dnsmessage.Resource {
	service := dnsmessage.MustNewName(serviceName)
	self := dnsmessage.MustNewName(i.label() + "." + serviceName)
	host := dnsmessage.MustNewName("netsnake-" + i.id + ".local.")
	var records []dnsmessage.Resource
	add := func(name dnsmessage.Name, kind dnsmessage.Type, body dnsmessage.ResourceBody) {
		header := dnsmessage.ResourceHeader{Name: name, Type: kind, Class: dnsmessage.ClassINET, TTL: ttl}
		records = append(records, dnsmessage.Resource{Header: header, Body: body})
	}
	add(dnsmessage.MustNewName(allServices), dnsmessage.TypePTR, &dnsmessage.PTRResource{PTR: service})
	add(service, dnsmessage.TypePTR, &dnsmessage.PTRResource{PTR: self})
	add(self, dnsmessage.TypeSRV, &dnsmessage.SRVResource{Target: host, Port: i.port})
	add(self, dnsmessage.TypeTXT, &dnsmessage.TXTResource{TXT: []string{nameKey + "=" + i.name}})
	for _, addr := range addrs {
		add(host, dnsmessage.TypeA, &dnsmessage.AResource{A: addr.As4()})
	}
	return records
}

// replyTo answers with the records that were asked for. It adds the rest, which saves the client its next questions.
func replyTo(questions []dnsmessage.Question, records []dnsmessage.Resource) dnsmessage.Message {
	reply := dnsmessage.Message{Header: dnsmessage.Header{Response: true, Authoritative: true}}
	for _, record := range records {
		asked := slices.ContainsFunc(questions, func(q dnsmessage.Question) bool {
			return sameName(q.Name, record.Header.Name) && (q.Type == record.Header.Type || q.Type == dnsmessage.TypeALL)
		})
		if asked {
			reply.Answers = append(reply.Answers, record)
		} else {
			reply.Additionals = append(reply.Additionals, record)
		}
	}
	return reply
}

func sameName(a, b dnsmessage.Name) bool { return strings.EqualFold(a.String(), b.String()) }

// parseReply returns the servers in a packet, each by its instance's label and with its address in a subnet.
func parseReply(packet []byte, subnet netip.Prefix) map[string]Server {
	var reply dnsmessage.Message
	if reply.Unpack(packet) != nil || !reply.Response {
		return nil
	}
	records := slices.Concat(reply.Answers, reply.Additionals)
	servers := map[string]Server{}
	for _, record := range records {
		srv, isSRV := record.Body.(*dnsmessage.SRVResource)
		label, service, _ := strings.Cut(record.Header.Name.String(), ".")
		if !isSRV || !strings.EqualFold(service, serviceName) || srv.Port == 0 {
			continue
		}
		name, named := findName(records, record.Header.Name)
		if !named {
			name = label
		}
		// The client will connect unasked, so a stranger must not be able to send it just anywhere.
		addr, isLocal := findAddr(records, srv.Target, subnet)
		if isLocal && CheckName(name) == nil {
			servers[label] = Server{Name: name, Addr: netip.AddrPortFrom(addr, srv.Port)}
		}
	}
	return servers
}

func findName(records []dnsmessage.Resource, instance dnsmessage.Name) (string, bool) {
	for _, record := range records {
		txt, isTXT := record.Body.(*dnsmessage.TXTResource)
		if !isTXT || !sameName(record.Header.Name, instance) {
			continue
		}
		for _, entry := range txt.TXT {
			if key, value, _ := strings.Cut(entry, "="); strings.EqualFold(key, nameKey) {
				return value, true
			}
		}
	}
	return "", false
}

func findAddr(records []dnsmessage.Resource, host dnsmessage.Name, subnet netip.Prefix) (netip.Addr, bool) {
	for _, record := range records {
		a, isA := record.Body.(*dnsmessage.AResource)
		if isA && sameName(record.Header.Name, host) && subnet.Contains(netip.AddrFrom4(a.A)) {
			return netip.AddrFrom4(a.A), true
		}
	}
	return netip.Addr{}, false
}
