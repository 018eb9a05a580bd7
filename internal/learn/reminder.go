package learn

import (
	"strings"
	"time"

	"memhook/internal/memory"
	"memhook/internal/quote"
	"memhook/internal/session"
)

// Reminder suggests a review, and records that it did, when material has gathered for a week.
// It speaks at most once a week, and only if something is new since it last did. It reads no file.
func Reminder(p *session.Project, files []memory.File, now time.Time) string {
	const fewTopics = 5
	reviewed, mentioned := time.Unix(0, p.Reviewed), time.Unix(0, p.Mentioned)
	if now.Sub(reviewed) < week || now.Sub(mentioned) < week {
		return ""
	}
	notes, topics, ripe, fresh := 0, 0, false, false
	for _, f := range files {
		when, count := time.Unix(0, f.Stamp.Modified), &topics
		switch memory.RoleOf(f.Name) {
		case memory.Note:
			when, count = noteTime(f.Path, when), &notes
		case memory.Topic:
		default:
			continue
		}
		if when.After(reviewed) {
			*count++
			ripe, fresh = ripe || now.Sub(when) >= week, fresh || when.After(mentioned)
		}
	}
	if !ripe || !fresh || notes == 0 && topics < fewTopics {
		return ""
	}
	p.Mentioned = now.UnixNano()
	var news []string
	if notes > 0 {
		news = append(news, quote.Count(notes, "note"))
	}
	if topics > 0 {
		news = append(news, quote.Count(topics, "topic"))
	}
	return "not reviewed yet: " + strings.Join(news, " and ") + "; run /memory-review when you have a moment."
}
