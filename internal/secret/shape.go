package secret

import "strings"

// part is fixed text and the field that follows it.
type part struct {
	lead string
	field
}

// shape is a token that is known by its parts, having no prefix that is enough by itself.
type shape struct {
	kind  string
	first charset // of its first byte
	parts []part
}

const longestJWTHeader = 512

var shapes = [...]shape{
	{"JSON Web Token", loHex, []part{
		{"eyJ", field{base64URL, 10, longestJWTHeader}}, {".ey", field{base64URL, 8, open}}, {".", field{base64URL, 20, open}},
	}},
	{"Telegram bot token", digit, []part{{"", field{digit, 8, 12}}, {":", field{base64URL, 34, 36}}}},
	{"Discord bot token", upRest, []part{
		{"", field{alnum, 24, 28}}, {".", field{base64URL, 6, 6}}, {".", field{base64URL, 27, 40}},
	}},
	{"Mailchimp API key", hex, []part{{"", field{hex, 32, 32}}, {"-us", field{digit, 1, 2}}}},
	{"Terraform token", alnum, []part{{"", field{alnum, 14, 14}}, {".atlasv1.", field{base64URL, 60, open}}}},
	{"token for Airtable", loRest, []part{{"pat", field{alnum, 14, 14}}, {".", field{hex, 64, 64}}}},
	{"Resend API key", loRest, []part{{"re_", field{alnum, 8, 8}}, {"_", field{alnum, 24, 24}}}},
}

// shapeOf returns the length and kind of the token without a prefix that s opens with.
func shapeOf(s string) (n int, kind string) {
	for i := range shapes {
		if sh := &shapes[i]; sh.first.at(s, 0) {
			if n := sh.length(s); n > 0 {
				return n, sh.kind
			}
		}
	}
	return azureKey(s), "key for Azure"
}

func (sh *shape) length(s string) int {
	end := 0
	for _, p := range sh.parts {
		rest, ok := strings.CutPrefix(s[end:], p.lead)
		if !ok {
			return 0
		}
		n := p.length(rest)
		if n == 0 {
			return 0
		}
		end += len(p.lead) + n
	}
	return end
}

// azureKey knows Microsoft's keys by the signature that they carry at a fixed offset.
func azureKey(s string) int {
	switch {
	case digit.at(s, 3) && strings.HasPrefix(s[4:], "Q~"):
		return field{dotted | tilde, 37, 41}.length(s)
	case len(s) >= 84 && s[52:58] == "JQQJ99":
		return field{alnum, 84, 88}.length(s)
	}
	return 0
}
