package main

// commandCases are the commands that people type.
func commandCases() []benchCase {
	lint, tidy := target{ratio: 20}, target{ratio: 100}
	return []benchCase{
		{"check", "`check`", lint, plain, typed("[why]", "check")},
		{"status", "`status`", lint, plain, typed("topics", "status")},
		{"compact", "`compact` of an index with a line for each topic", tidy, overgrown, typed("\n@@ ", "compact")},
		{"compact-write", "`compact --write` of that", tidy, overgrown, func(w *world) trial {
			return trial{command: w.memhook("compact", "--write"), saves: true, before: func() []step {
				return []step{w.git("checkout", "-q", "memory"), w.git("clean", "-qfd", "memory"), w.stopHook()}
			}}
		}},
		{"index", "`index` of 21, 700 and 7,000 documents", tidy, plain, func(w *world) trial {
			w.write(w.path("library"), w.documents((len(w.topics)*700+usual/2)/usual))
			return trial{command: w.memhook("index", "library"), says: ".md"}
		}},
		{"init", "`init`", target{}, seasoned, func(w *world) trial {
			return trial{command: w.memhook("init"), says: "wired memhook", before: func() []step { return []step{w.memhook("uninstall")} }}
		}},
		{"uninstall", "`uninstall`", target{}, seasoned, func(w *world) trial {
			return trial{command: w.memhook("uninstall"), says: "removed memhook", before: func() []step { return []step{w.memhook("init")} }}
		}},
		{"doctor", "`doctor`, with the empty program as `claude`", target{}, plain, typed("denies an oversized index", "doctor")},
		{"review", "`review`", target{}, seasoned, typed("# Memory review", "review")},
		{"log", "`log` of 21 revisions", target{}, seasoned, typed(".md", "log")},
		{"diff", "`diff`", target{}, seasoned, typed("\n@@ ", "diff")},
		{"restore", "`restore` of a topic", target{}, seasoned, func(w *world) trial {
			return trial{command: w.memhook("restore", w.topicPath(0)), says: "restored", saves: true, before: func() []step { return []step{w.learn(0)} }}
		}},
		{"commit", "`commit` of 3 files", target{}, layered, func(w *world) trial {
			return trial{command: w.memhook("commit"), before: w.learnThree, says: "committed", saves: true, commits: true}
		}},
	}
}

// typed is a command that changes nothing.
func typed(says string, args ...string) func(*world) trial {
	return func(w *world) trial { return trial{command: w.memhook(args...), says: says} }
}
