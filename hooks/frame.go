package hooks

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unsafe"
)

const (
	maxEvent = 64 << 20
	maxDepth = 200
)

// firstObject reads up to the brace that closes the first JSON object, since stdin may stay open.
// It also bounds the nesting, on which gjson would otherwise overflow the stack.
func firstObject(r io.Reader) (string, error) {
	const bom = "\ufeff" // PowerShell pipes one in
	var f framer
	data := make([]byte, 0, 4<<10)
	for start := -1; ; {
		if len(data) == cap(data) {
			// Unlike slices.Grow, make leaves fresh pages untouched.
			data = append(make([]byte, 0, min(max(4*len(data), 128<<10), maxEvent+1)), data...)
		}
		n, err := r.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		for i := len(data) - n; start < 0 && i < len(data); i++ {
			if data[i] == '{' {
				start = i
			} else if strings.IndexByte(" \t\r\n"+bom, data[i]) < 0 {
				return "", errors.New("stdin does not hold a hook event, which is a JSON object in UTF-8; try `memhook --help`")
			}
		}
		switch closed := f.scan(data); {
		case f.depth > maxDepth:
			return "", fmt.Errorf("the event is nested more than %d levels deep", maxDepth)
		case closed && f.at <= maxEvent:
			return unsafe.String(&data[start], f.at-start), nil // nothing else holds data
		case len(data) > maxEvent:
			return "", errors.New("the event is larger than 64 MiB")
		case errors.Is(err, io.EOF) && start < 0:
			return "", errors.New("no hook event on stdin; try `memhook --help`")
		case errors.Is(err, io.EOF):
			return "", errors.New("the event on stdin is cut short")
		case err != nil:
			return "", err
		}
	}
}

// framer follows JSON's nesting through a buffer that grows.
type framer struct {
	at, depth int
	inString  bool
}

func (f *framer) scan(data []byte) (closed bool) {
	for f.at < len(data) && f.depth <= maxDepth {
		if f.inString {
			end := bytes.IndexByte(data[f.at:], '"')
			if end < 0 {
				f.at = len(data)
				break
			}
			f.at += end
			backslashes := f.at - len(bytes.TrimRight(data[:f.at], `\`))
			f.inString, f.at = backslashes%2 == 1, f.at+1
			continue
		}
		switch f.at++; data[f.at-1] {
		case '"':
			f.inString = true
		case '{', '[':
			f.depth++
		case '}', ']':
			if f.depth--; f.depth == 0 {
				return true
			}
		}
	}
	return false
}
