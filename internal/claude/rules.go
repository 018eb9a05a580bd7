package claude

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxFrontmatter bounds the YAML that is parsed.
const maxFrontmatter = 64 << 10

// waitsForPaths reports whether a rule's frontmatter holds it back until a matching file is read.
func waitsForPaths(front string) bool {
	if len(front) > maxFrontmatter || !strings.Contains(front, "paths") {
		return false
	}
	var doc yaml.Node
	if yaml.Unmarshal([]byte(front), &doc) != nil && yaml.Unmarshal([]byte(mendYAML(front)), &doc) != nil {
		return false
	}
	if len(doc.Content) == 0 || doc.Content[0].Kind != yaml.MappingNode {
		return false
	}
	waits := false
	for pair := range slices.Chunk(doc.Content[0].Content, 2) {
		if pair[0].Value == "paths" {
			waits = narrows(pair[1])
		}
	}
	return waits
}

// mendYAML is the client's second try: tabs that indent become spaces, and one-line values are quoted.
func mendYAML(front string) string {
	var out strings.Builder
	for line := range strings.Lines(front) {
		key, value, _ := strings.Cut(line, ": ")
		value = trim(value)
		if key != "" && !strings.ContainsAny(key, " \t") && value != "" && !strings.ContainsAny(value[:1], `"'`) {
			line = key + ": " + strconv.Quote(value) + "\n"
		}
		rest := strings.TrimLeft(line, "\t")
		out.WriteString(strings.Repeat("  ", len(line)-len(rest)) + rest)
	}
	return out.String()
}

// narrows reports whether a paths value has a pattern that leaves some files out.
func narrows(value *yaml.Node) bool {
	if value.Kind == yaml.SequenceNode {
		return slices.ContainsFunc(value.Content, narrows)
	}
	patterns := strings.FieldsFunc(value.Value, func(r rune) bool { return strings.ContainsRune(",{}", r) })
	return value.Tag == "!!str" && slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = strings.TrimSuffix(trim(pattern), "/**")
		return pattern != "" && pattern != "**"
	})
}
