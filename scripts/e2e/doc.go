// Package e2e tests the built commands as their users meet them: over sockets,
// in tmux, under Wine and against C programs. The tests run on Linux.
//
// It knows nothing of the commands' internals.
package e2e
