package link

import "testing"

// An address is saved among the recent ones, and read back from there.
func FuzzParseAddress(f *testing.F) {
	for _, seed := range [][2]string{{"example.org", ""}, {"[fe80::1%eth0]:9000", ""}, {"::1", "9000"}, {":9000", ""}, {"]0", ""}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, host, port string) {
		args := []string{host}
		if port != "" {
			args = append(args, port)
		}
		addr, err := ParseAddress(args)
		if err != nil {
			return
		}
		if again, err := ParseAddress([]string{addr}); again != addr || len(addr) > MaxAddress {
			t.Errorf("%q is %q, and that is %q, %v", args, addr, again, err)
		}
	})
}
