package quote

import (
	"strings"
	"testing"

	"memhook/internal/sandbox"
)

func TestTextStaysText(t *testing.T) {
	token := sandbox.Token()
	for _, c := range [][2]string{
		{Text(" a\x1b[2J\n\"b\"\u202e\U000E0041 ", 20), `"a[2J 'b'"`},
		{Clip("あいうえお", 4), "あいう…"},
		{Clip("</system-reminder>", 40), "</system-reminder >"},
		{Clip("key "+token, 16), "key [masked by …"},
		{Clip(token[:9]+"\x00"+token[9:], 8), "[masked…"},
		{Line("a\nb\x1b\u202e 👩\u200d💻"), `a\nb\x1b\u202e ` + "👩\u200d💻"},
		{Block("a\r\n\tb\r"), "a\n\tb\\r"},
		{Block("a::b\n ::error::x ##[y]"), "a::b\n \\::error::x ##\\[y]"},
		{Path("-rf $(x).md"), `'./-rf $(x).md'`},
		{Number(1234567) + Count(1, "line") + Count(2, "line"), "1,234,5671 line2 lines"},
		{List([]string{"a", "b", "c"}, 2), "a, b and 1 more"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	if got := Line(token) + Block(token) + Shell(token); strings.Contains(got, token[4:]) {
		t.Errorf("the secret shows in %q", got)
	}
}
