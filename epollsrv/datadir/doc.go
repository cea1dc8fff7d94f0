// Package datadir gives a server in another program what netsnaked has in its --data folder: scores,
// owned names, ratings and bans, and the socket for "netsnaked admin". It serves only on Linux.
//
// It is apart from package epollsrv so that a program which keeps nothing links no database.
package datadir
