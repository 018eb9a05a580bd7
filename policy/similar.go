package policy

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sketch is a text reduced to the set of its words, and of the pairs of letters in scripts without spaces.
type sketch struct {
	set  [8]uint64
	size int
	// numbers hashes the numbers in order: two texts that differ in one state different facts.
	numbers uint32
}

const (
	minFeatures = 4
	// similarPercent is the share of their features that two texts must have in common.
	similarPercent = 70
)

func sketchOf(text string) sketch {
	const maxText = 600
	var s sketch
	var previous rune
	text = text[:min(len(text), maxText)]
	for i := 0; i < len(text); {
		start := i
		switch b := text[i]; {
		case isLetter(b):
			for i < len(text) && isLetter(text[i]) {
				i++
			}
			s.addWord(text[start:i])
		case b >= '0' && b <= '9':
			s.numbers = s.numbers*31 + uint32(b)
			i++
		case b < utf8.RuneSelf:
			i++
		default:
			r, size := utf8.DecodeRuneInString(text[i:])
			if i += size; r >= 0x3041 && r <= 0x9FFF || unicode.IsLetter(r) {
				if previous != 0 {
					s.add(uint32(previous)*65599 + uint32(r))
				}
				previous = r
				continue
			}
		}
		previous = 0
	}
	for _, word := range s.set {
		s.size += bits.OnesCount64(word)
	}
	return s
}

func (s *sketch) addWord(word string) {
	var hash uint32
	if len(word) > 3 {
		word = strings.TrimSuffix(word, "s")
	}
	for i := range len(word) {
		hash = hash*31 + uint32(word[i]|0x20)
	}
	switch word {
	case "a", "an", "the", "A", "An", "The", "is", "are", "be", "of", "to", "in", "on", "for", "and":
	default:
		s.add(hash)
	}
}

func (s *sketch) add(hash uint32) {
	bit := hash * 2654435761 >> 23
	s.set[bit/64] |= 1 << (bit % 64)
}

func (s *sketch) resembles(o *sketch) bool {
	if s.numbers != o.numbers || min(s.size, o.size) < minFeatures {
		return false
	}
	shared := 0
	for i := range s.set {
		shared += bits.OnesCount64(s.set[i] & o.set[i])
	}
	return shared*100 >= similarPercent*(s.size+o.size-shared)
}
