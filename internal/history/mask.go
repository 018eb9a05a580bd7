package history

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"

	"memhook/internal/disk"
	"memhook/internal/memory"
	"memhook/internal/secret"
)

// mask masks the secrets in a file's bytes and changes no other byte, whatever the encoding. It trusts no BOM:
// `>>` in one shell appends ASCII to a file in UTF-16, and in another UTF-16 to a file in ASCII.
func mask(raw string) string {
	raw = secret.Mask(raw)
	if !strings.Contains(raw, "\x00") {
		return raw
	}
	for start := range 2 {
		raw = raw[:start] + maskWide(raw[start:], binary.LittleEndian)
		raw = raw[:start] + maskWide(raw[start:], binary.BigEndian)
	}
	return raw
}

// maskWide takes each two bytes for a character. Surrogates, which a string cannot hold, move to a private plane meanwhile.
func maskWide(raw string, order binary.ByteOrder) string {
	const privatePlane = 0x100000
	var text strings.Builder
	for data := []byte(raw); len(data) > 1; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			r += privatePlane
		}
		text.WriteRune(r)
	}
	out := make([]byte, 0, len(raw))
	for _, r := range secret.Mask(text.String()) {
		out = append(out, 0, 0)
		order.PutUint16(out[len(out)-2:], uint16(r))
	}
	return string(out) + raw[len(raw)&^1:]
}

// maskName replaces each part of a name that holds a secret, so that two such names still differ.
func maskName(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if len(secret.Find(part)) == 0 {
			continue
		}
		if parts[i] = "masked-" + disk.Fingerprint(part); memory.IsMarkdown(part) {
			parts[i] += ".md"
		}
	}
	return strings.Join(parts, "/")
}

// Masked reports whether the text before the change has a marker in place of a secret.
func (v Version) Masked() bool { return secret.Masked(strings.ReplaceAll(v.Before.Raw, "\x00", "")) }
