package tidy

import (
	"slices"
	"strings"

	"memhook/internal/memory"
)

// joiner stands between entries that share a line.
const joiner = " · "

// part is one entry of a line, which is head, hook and end in a row.
type part struct {
	head  string // through the link and the dash after it
	hook  string
	end   string // the date, and what joins it to the next entry
	date  string
	title string
	topic string // "" if the hook is not clearly about one topic
}

// parts cuts a line into its entries: a link starts a new one when a joiner stands before it.
func (x *outline) parts(line memory.Line) []part {
	var parts []part
	links := x.set.Links(line)
	for start := 0; len(links) > 0; {
		link, stop, join := links[0], len(line.Text), ""
		for links = links[1:]; len(links) > 0; links = links[1:] {
			if join = joinerBefore(line.Text[link.End:max(link.End, links[0].Start)]); join != "" {
				stop = links[0].Start
				break
			}
		}
		rest := line.Text[link.End : stop-len(join)]
		hook := strings.TrimLeft(strings.TrimLeft(rest, "*_"), " \t　")
		dashed := strings.TrimLeft(hook, "—―–-:：─")
		p := part{title: linkText(line.Text[link.Start:link.End])}
		if (dashed != hook || hook == "") && width(line.Text[start:link.Start]) <= maxPoint/2 {
			p.topic, _ = x.set.Resolve(x.dir, link.Target)
		}
		hook = strings.TrimLeft(dashed, " \t　")
		p.head = line.Text[start : link.End+len(rest)-len(hook)]
		p.hook, p.date = cutDate(hook)
		p.end = p.date + join
		parts, start = append(parts, p), stop
	}
	return parts
}

func joinerBefore(text string) string {
	joiners := []string{joiner, " / ", " ／ ", "／", " | ", "｜", " ・ ", "・"}
	if i := slices.IndexFunc(joiners, func(j string) bool { return strings.HasSuffix(text, j) }); i >= 0 {
		return joiners[i]
	}
	return ""
}

func linkText(link string) string {
	text, _, _ := strings.Cut(strings.TrimPrefix(link, "["), "](")
	return text
}

// cutDate takes a closing (2027-01-02) off a text, with the space around it.
func cutDate(text string) (rest, date string) {
	trimmed := strings.TrimRight(text, " \t")
	for _, pair := range [][2]string{{"(", ")"}, {"（", "）"}} {
		at := len(trimmed) - len(pair[0]+"2006-01-02"+pair[1])
		if at < 0 || !strings.HasPrefix(trimmed[at:], pair[0]) || !strings.HasSuffix(trimmed, pair[1]) {
			continue
		}
		if _, dated := memory.FindDate(trimmed[at:]); dated {
			rest = strings.TrimRight(trimmed[:at], " ")
			return rest, text[len(rest):]
		}
	}
	return text, ""
}
