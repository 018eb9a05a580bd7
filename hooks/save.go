package hooks

import (
	"errors"

	"memhook/internal/history"
	"memhook/internal/memory"
)

// saved is a store after it went into the private history.
type saved struct {
	*history.Repo
	files []memory.File
	// was and tip are the last revision before and after.
	was, tip string
}

// saveAll saves each of the project's stores that has changed.
func (c *call) saveAll(event history.Event) ([]saved, error) {
	ctx, cancel := c.within(sessionDeadline / 2)
	defer cancel()
	var all []saved
	var errs []error
	for _, repo := range c.keeper.Repos(c.workspace()) {
		s, err := repo.Save(ctx, c.occasion(event))
		all = append(all, saved{repo, s.Files, s.Was, s.Tip})
		if err != nil && !errors.Is(errors.Join(errs...), history.ErrNoGit) {
			errs = append(errs, err)
		}
		if s.Was == s.Tip {
			c.note("history: nothing new in " + repo.Store.Dir)
		} else {
			c.note("history: saved " + repo.Store.Dir)
		}
	}
	if all == nil {
		c.note("history: this project has no store yet")
	}
	return all, errors.Join(errs...)
}
