// Package cue reads a prompt that a person typed, in English, Japanese or Chinese, and says whether it is a reason to
// update memory.
//
// It judges one sentence at a time, by its form: who its subject is, whether it is an order, and whether it is marked
// as lasting. Code, logs and quotations are set aside first.
package cue

import "strings"

// Kind is a reason to update memory. A greater one outranks a lesser.
type Kind int

// The reasons.
const (
	None       Kind = iota
	Remember        // the person asked Claude to remember something
	Preference      // they stated a lasting preference or a standing rule
	Correction      // they said that what Claude did, said, assumed or recorded is wrong or out of date
)

// Cue is what a prompt shows.
type Cue struct {
	Kind  Kind
	Quote string // the sentences that show it, as typed
}

// Find returns the highest cue in prompt. Of a very long prompt it reads the two ends, where people type.
func Find(prompt string) Cue {
	all := sentences(prompt)
	var ctx setting
	for _, s := range all {
		ctx.ownFault = ctx.ownFault || s.text.has(s.grammar().ownFault)
	}
	var best Cue
	for i, s := range all {
		ctx.first, ctx.next = i == 0 || i == 1 && len(all[0].text) <= interjection, ""
		if i+1 < len(all) {
			ctx.next = all[i+1].text
		}
		if kind := s.kind(ctx); kind > best.Kind {
			best = Cue{kind, quote(all, i)}
		}
		if best.Kind == Correction {
			break
		}
		ctx.building = ctx.building || s.text.has(s.grammar().building)
	}
	return best
}

const interjection = len("hold on a sec") // the length of an opening sentence that says nothing yet

// setting is what the rest of the prompt says about a sentence.
type setting struct {
	first    bool // it opens the prompt, so it answers Claude's last message
	next     text // the sentence after it
	ownFault bool // the person takes the blame
	building bool // an earlier sentence asked for a feature, so a rule may be part of its spec
}

// grammar is what Find needs to know of a language.
type grammar struct {
	ownFault, building         words
	corrects, prefers, reminds func(sentence, setting) bool
}

func (s sentence) grammar() grammar {
	switch s.language {
	case japanese:
		return grammar{jaOwnFault, jaBuilding, jaCorrects, jaPrefers, jaReminds}
	case chinese:
		return grammar{zhOwnFault, zhBuilding, zhCorrects, zhPrefers, zhReminds}
	default:
		return grammar{enOwnFault, enBuilding, enCorrects, enPrefers, enReminds}
	}
}

func (s sentence) kind(ctx setting) Kind {
	switch g := s.grammar(); {
	case !ctx.ownFault && g.corrects(s, ctx):
		return Correction
	case g.prefers(s, ctx):
		return Preference
	case g.reminds(s, ctx):
		return Remember
	}
	return None
}

// quote returns sentence i, with a neighbour if it is too short to make sense alone, as "Wrong." and "Remember that." are.
func quote(all []sentence, i int) string {
	const selfContained = 32 // bytes
	switch raw := all[i].raw; {
	case len(raw) >= selfContained || len(all) == 1:
		return raw
	case i == len(all)-1 || i > 0 && !strings.HasSuffix(raw, ":") && all[i].text.has(backReference):
		return all[i-1].raw + " " + raw
	default:
		return raw + " " + all[i+1].raw
	}
}

const backReference words = "that|it|again|それ|覚え|记住|记下"
