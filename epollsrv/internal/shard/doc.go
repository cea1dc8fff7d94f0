// Package shard has the transcripts that the server's sessions and rooms must reproduce.
package shard
