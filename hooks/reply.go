package hooks

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"memhook/internal/claude"
	"memhook/internal/config"
	"memhook/internal/quote"
	"memhook/policy"
)

// maxText is the length that a text for the model stays under.
const maxText = 1500

// reply is an answer. There is no way to say "allow", which would skip the user's permission prompt.
type reply struct {
	denial  string
	toModel string
	toUser  []string
}

func (r reply) json(event string) []byte {
	var fields []string
	switch specific := `"hookSpecificOutput":{"hookEventName":"` + event + `",`; {
	case r.denial != "":
		fields = append(fields, specific+`"permissionDecision":"deny","permissionDecisionReason":`+jsonString(r.denial)+"}")
	case r.toModel != "":
		fields = append(fields, specific+`"additionalContext":`+jsonString(r.toModel)+"}")
	}
	if len(r.toUser) > 0 {
		fields = append(fields, `"systemMessage":`+jsonString("memhook: "+strings.Join(r.toUser, "\nmemhook: ")))
	}
	if fields == nil {
		return nil
	}
	return []byte("{" + strings.Join(fields, ",") + "}\n")
}

func jsonString(s string) string { return string(gjson.AppendJSONString(nil, s)) }

// explainFindings words findings for a model in mid-task, between a lead and an ending that always stay.
// It shows as many as fit. outcome follows the first, and hints can be left out.
func explainFindings(lead string, findings []policy.Finding, outcome, ending string, hints bool) string {
	room := maxText - claude.Chars(lead+ending) - len("\n(and 100,000 more; `memhook check` lists them)\n")
	var blocks, hinted []string
	for i, f := range findings {
		lines := []string{headline(f) + "." + outcome + " [" + string(f.Rule) + "]"}
		lines, outcome = append(lines, f.Detail...), ""
		if hints && !slices.Contains(hinted, f.Hint) {
			lines, hinted = append(lines, f.Hint), append(hinted, f.Hint)
		}
		for claude.Chars(strings.Join(lines, "\n")) >= room && i == 0 && len(lines) > 2 {
			lines = slices.Delete(lines, len(lines)-2, len(lines)-1)
		}
		block := strings.Join(lines, "\n")
		if room -= claude.Chars(block) + 1; room < 0 && i > 0 {
			blocks = append(blocks, fmt.Sprintf("(and %s more; `memhook check` lists them)", quote.Number(len(findings)-i)))
			break
		}
		blocks = append(blocks, block)
	}
	return strings.TrimSpace(lead + strings.Join(blocks, "\n") + "\n" + ending)
}

// headline puts the place before a message that does not name it.
func headline(f policy.Finding) string {
	name := quote.Clip(filepath.Base(f.Path), 80)
	if strings.HasPrefix(f.Message, name) {
		return f.Message
	}
	return fmt.Sprintf("%s:%d: %s", name, f.Line, f.Message)
}

func atLevel(findings []policy.Finding, level config.Level) []policy.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f policy.Finding) bool { return f.Level != level })
}
