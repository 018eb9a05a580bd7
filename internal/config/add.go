package config

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"

	"memhook/internal/disk"
)

// WithDefault returns a config file's text with a key set, unless the file sets it already. All else stays as it is.
func WithDefault(text, table, key, value string) (string, error) {
	var root toml.Primitive
	meta, err := toml.Decode(text, &root)
	if err != nil {
		return "", err
	}
	for _, defined := range meta.Keys() {
		if strings.EqualFold(defined.String(), table+"."+key) {
			return text, nil
		}
	}
	newline := disk.Newline(text)
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += newline
	}
	setting, header := fmt.Sprintf("%s = %q%s", key, value, newline), "["+table+"]"
	edited, at := strings.TrimPrefix(text+newline, newline)+header+newline+setting, 0
	for line := range strings.Lines(text) {
		if at += len(line); strings.HasPrefix(strings.ToLower(strings.TrimLeft(line, " \t\ufeff")), header) {
			edited = text[:at] + setting + text[at:]
		}
	}
	if _, err := toml.Decode(edited, &root); err != nil {
		return "", fmt.Errorf("cannot add %s.%s = %q; set it by hand", table, key, value)
	}
	return edited, nil
}
