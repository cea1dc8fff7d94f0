module netsnake

go 1.26.0

require (
	github.com/google/go-cmp v0.7.0
	github.com/spf13/pflag v1.1.0
	pgregory.net/rapid v1.3.0
)
