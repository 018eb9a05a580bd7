package shell

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"
)

// transfer follows cp and mv.
func (s *state) transfer(move bool, args []field) status {
	o := parseOptions(args, "t")
	sources, dest := o.operands, o.value
	if !o.has("t") {
		if len(sources) < 2 {
			s.mayChangeAll(sources, true)
			return s.unknownOutput(unsure)
		}
		sources, dest = sources[:len(sources)-1], sources[len(sources)-1].text
	}
	if o.has("v") {
		s.print(unknown())
	}
	destKind, st := s.find(dest).kind, succeeded
	mustBeFolder := o.has("t") || len(sources) > 1 || namesFolder(dest)
	into := !o.has("T") && (destKind == folder || destKind == vague && mustBeFolder)
	plain := o.only("fvtTprR") && s.doubt == 0 && (into || !mustBeFolder && destKind != vague)
	for _, source := range sources {
		inside := s.inside(dest, source.text)
		to := dest
		if into {
			to = inside
		}
		f := s.find(source.text)
		if plain && f.kind == absent {
			st = s.complain(failed)
			continue
		}
		deep := o.has("rRa") && f.kind != regular || move && (f.kind == folder || f.kind == vague)
		if plain && !deep && !to.gaps && !isDevice(to) {
			if done, ok := s.transferFile(move, source.text, to); ok {
				st = max(st, done)
				continue
			}
		}
		if path, ok := s.path(to); ok && s.env.Wanted(path) {
			s.thorough = true // a closer look may settle the doubt
		}
		if s.mayChange(to, deep); destKind == vague && !into && !dest.gaps {
			s.mayChange(inside, deep)
		}
		if move {
			s.mayChange(source.text, deep)
		}
		st = max(st, s.unknownOutput(assumed))
	}
	return st
}

// inside names the file that source becomes in a folder.
func (s *state) inside(dir, source text) text {
	name := buffer{text: dir}
	name.add(&s.meter, exact("/"))
	if source.gaps {
		name.add(&s.meter, unknown())
	} else {
		name.add(&s.meter, exact(path.Base(filepath.ToSlash(source.known))))
	}
	return name.text
}

// transferFile copies or moves one file, and reports false if it cannot tell what that does.
func (s *state) transferFile(move bool, source, dest text) (status, bool) {
	f, old := s.find(source), s.find(dest)
	from, _ := s.path(source)
	to, ok := s.path(dest)
	if !ok || f.kind != regular || old.kind == folder || old.kind == special || s.key(from) == s.key(to) {
		return unsure, false
	}
	if old.kind == absent && !s.mayHold(s.entry(to)) {
		return s.complain(failed), true
	}
	if !move {
		if old.kind == absent && s.key(to) != s.entry(to) {
			return unsure, false // only some versions write through a dangling symlink
		}
		out, ok := s.open(dest, false)
		s.write(out, s.content(f))
		return statusOf(ok), true
	}
	if s.key(from) != s.entry(from) || isDevice(source) {
		return unsure, false
	}
	if !strings.Contains(from, tempName) {
		f.from = cmp.Or(f.from, from)
	}
	s.touch(from)
	s.aim(to, s.entry(to))
	s.set(s.entry(from), &file{kind: absent})
	s.set(s.entry(to), f)
	return succeeded, true
}
