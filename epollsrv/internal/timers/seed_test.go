package timers

import "flag"

// Property tests draw the same cases on every run. For others, pass -rapid.seed.
func init() { _ = flag.Set("rapid.seed", "1") }
