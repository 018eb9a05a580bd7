package hooks

import (
	"errors"
	"fmt"

	"memhook/internal/claude"
	"memhook/internal/disk"
	"memhook/internal/memory"
	"memhook/policy"
)

// beforeFileTool predicts what a Write or an Edit leaves on disk, and judges it.
func (c *call) beforeFileTool() (reply, error) {
	path, err := c.text("file_path")
	if err != nil {
		return reply{}, err
	}
	place := c.locate(disk.FromUser(c.Dir, c.client.Home, path))
	if place.Role == memory.Other {
		c.note(place.Path + " is no index, topic, layer or instruction file, or the config ignores it")
		return reply{}, nil
	}
	before, readErr := memory.ReadDoc(place)
	if before.Unread {
		readErr = nil
	}
	after, err := c.predict(before, readErr)
	if after == nil {
		return reply{}, err
	}
	return c.guard([]policy.Write{{Before: before, After: after, ByTool: true, Partial: before.Unread && c.Tool == "Edit"}}, nil), readErr
}

// predict returns nil where there is nothing to judge.
func (c *call) predict(before *memory.Doc, readErr error) (*memory.Doc, error) {
	if c.Tool == "Write" {
		content, err := c.text("content")
		if err != nil {
			return nil, err
		}
		// More would only cost time: the verdict on a text past the limit is always the same.
		return memory.NewDoc(before.Place, claude.ApplyWrite(before.Raw, content[:min(len(content), 2*disk.MaxFile+2)])), nil
	}
	oldText, oldErr := c.text("old_string")
	newText, newErr := c.text("new_string")
	if err := errors.Join(oldErr, newErr); err != nil {
		return nil, err
	}
	if readErr != nil {
		return nil, fmt.Errorf("cannot judge the edit: %w", readErr)
	}
	if before.Unread {
		if len(newText) <= len(oldText) {
			c.note("the file is over 4 MiB, and the edit does not grow it")
			return nil, nil
		}
		after := memory.NewDoc(before.Place, newText)
		after.Unread, after.Size = true, before.Size+len(newText)-len(oldText)
		return after, nil
	}
	raw, ok := claude.Edit{Old: oldText, New: newText, All: c.input.Get("replace_all").Bool()}.Apply(before.Raw)
	if !ok {
		c.note("Claude Code itself rejects this edit: old_string is not in the file exactly once")
		return nil, nil
	}
	return memory.NewDoc(before.Place, raw), nil
}
