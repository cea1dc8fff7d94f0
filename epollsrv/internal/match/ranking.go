package match

import (
	"time"

	"netsnake/wire"
)

// rankWait is how long a result waits for its score to reach the disk.
const rankWait = time.Second

// ranked reports whether the score belongs on the leaderboard.
func (m *Match) ranked() bool {
	request := m.Request()
	return m.config.Scores != nil && (m.config.Seed == nil || m.config.RankSeeded) && !request.Bot && request.Room == "" && m.Snake().Score > 0
}

// conclude ends a game that was played to its end. Only a greeted player can be told a rank.
func (m *Match) conclude(now time.Duration) {
	m.unclaimed = m.ranked()
	if m.unclaimed && m.greeted {
		m.stage, m.deadline = ranking, now+rankWait
	} else {
		m.finish()
	}
}

// Claim returns the score for the leaderboard. It is ok once, when a ranked game has ended.
func (m *Match) Claim() (table wire.Table, entry wire.Entry, ok bool) {
	if !m.unclaimed {
		return table, entry, false
	}
	m.unclaimed = false
	return m.config.Table(m.Kind()), wire.Entry{Name: m.Name(), Score: m.Snake().Score}, true
}

// Rank says that the claimed score is on disk in this place, or with 0 that it is not.
func (m *Match) Rank(rank int) {
	if m.stage == ranking {
		m.guest.rank = rank
		m.finish()
	}
}
