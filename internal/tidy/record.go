package tidy

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"memhook/internal/memory"
	"memhook/internal/secret"
)

// record is one document of a folder.
type record struct {
	doc                *memory.Doc
	name, title, group string
	date               time.Time
}

func readRecords(dir string, ignores Ignores) ([]*record, error) {
	files, err := memory.FilesBelow(dir)
	if err != nil {
		return nil, err
	}
	// Hidden folders hold a tool's own files, which differ from clone to clone.
	files = slices.DeleteFunc(files, func(f memory.File) bool { return strings.Contains("/"+f.Name, "/.") })
	paths := []string{dir}
	for _, f := range files {
		paths = append(paths, f.Path)
	}
	ignored, err := ignores.of(paths)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(f memory.File) bool { return ignored[f.Path].beyond(ignored[dir]) })
	records, errs := make([]*record, len(files)), make([]error, len(files))
	memory.InParallel(len(files), func(i int) {
		doc, err := memory.ReadDoc(memory.Place{Path: files[i].Path})
		if err != nil && !doc.Unread {
			errs[i] = err
		} else if !IsGenerated(doc.Text) {
			records[i] = newRecord(doc, norm.NFC.String(files[i].Name))
		}
	})
	return slices.DeleteFunc(records, func(r *record) bool { return r == nil }), errors.Join(errs...)
}

func newRecord(doc *memory.Doc, name string) *record {
	r := &record{doc: doc, name: name, title: norm.NFC.String(titleOf(doc)), group: norm.NFC.String(doc.Type())}
	if folder, _, below := strings.Cut(name, "/"); below {
		r.group = folder
	}
	for _, key := range []string{"date", "updated", "modified", "created"} {
		if date, ok := memory.FindDate(field(doc, key)); ok {
			r.date = date
			return r
		}
	}
	r.date, _ = memory.FindDate(path.Base(name))
	return r
}

func (r *record) line() string {
	line := entryLine("["+plain(r.title, maxTitle)+"]("+destination(secret.Mask(r.name))+")", r.title, summaryOf(r.doc))
	if date := r.date.Format(time.DateOnly); !r.date.IsZero() && !strings.Contains(line, date) {
		line += " (" + date + ")"
	}
	return line
}

// sortRecords orders by "newest", "title" or a frontmatter key, which a minus sign before it reverses.
// Those without a date or the key come last.
func sortRecords(records []*record, by string) {
	key, reversed := strings.CutPrefix(strings.ToLower(by), "-")
	type sortKey struct {
		missing      int
		number       float64
		text, titled string
	}
	keys := make(map[*record]sortKey, len(records))
	for _, r := range records {
		k := sortKey{titled: strings.ToLower(r.title)}
		switch key {
		case "newest":
			k.number = -float64(r.date.Unix())
		case "title":
			k.text = k.titled
		default:
			value := strings.ToLower(norm.NFC.String(field(r.doc, key)))
			if number, err := strconv.ParseFloat(value, 64); err == nil {
				k.number = number
			} else if k.text = value; value == "" {
				k.missing = 1
			}
		}
		keys[r] = k
	}
	slices.SortFunc(records, func(a, b *record) int {
		p, q := keys[a], keys[b]
		order := cmp.Or(strings.Compare(p.text, q.text), cmp.Compare(p.number, q.number))
		if reversed {
			order = -order
		}
		return cmp.Or(p.missing-q.missing, order, strings.Compare(p.titled, q.titled), strings.Compare(a.name, b.name))
	})
}
