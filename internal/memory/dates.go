package memory

import (
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// FindDate returns the first date in a text that starts with its year: 2027-01-02, 2027/1/2,
// 2027.01.02 or 2027年1月2日, in narrow or wide digits. It is midnight UTC of that day.
func FindDate(text string) (time.Time, bool) {
	if strings.Contains(text, "２") {
		text = norm.NFKC.String(text)
	}
	for at := range max(0, len(text)-7) {
		if text[at] != '2' && text[at] != '1' || at > 0 && isDigit(text[at-1]) {
			continue
		}
		year, rest, digits := number(text[at:])
		month, rest, _ := number(afterSeparator(rest, "年"))
		day, _, _ := number(afterSeparator(rest, "月"))
		if date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC); digits == 4 && year > 1970 && int(date.Month()) == month {
			return date, true
		}
	}
	return time.Time{}, false
}

func number(text string) (n int, rest string, digits int) {
	for digits < min(len(text), 5) && isDigit(text[digits]) {
		n = n*10 + int(text[digits]-'0')
		digits++
	}
	return n, text[digits:], digits
}

func afterSeparator(text, kanji string) string {
	if text != "" && strings.IndexByte("-/._", text[0]) >= 0 {
		return text[1:]
	}
	if rest, ok := strings.CutPrefix(text, kanji); ok {
		return rest
	}
	return ""
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// NotePath is the note of a day.
func (s *Store) NotePath(day time.Time) string {
	return filepath.Join(s.NotesDir, day.Format(time.DateOnly)+".md")
}

// Corrections returns the lines that say, with a date, that something was corrected.
func (d *Doc) Corrections() []Line {
	var found []Line
	for _, line := range d.Lines() {
		if line.Zone != Prose {
			continue
		}
		head := strings.ToLower(line.Text[:min(len(line.Text), 60)])
		for _, word := range [...]string{"correction", "corrected", "superseded", "retracted", "訂正", "修正:", "修正：", "撤回", "更正"} {
			if !strings.Contains(head, word) {
				continue
			}
			if _, dated := FindDate(line.Text); dated {
				found = append(found, line)
			}
			break
		}
	}
	return found
}
