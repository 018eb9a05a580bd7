// Package e2e tests memhook as its users meet it: inside the real Claude Code, and installed from a release
// archive or a clone. The tests need npm, tmux, python3 and git, and run with
//
//	go test -tags e2e ./internal/e2e
//
// They install pinned versions of Claude Code into the user's cache folder, and run them with a scratch HOME and a
// dummy key against a scripted Messages API on loopback. The tests of the archives run when MEMHOOK_DIST names
// goreleaser's output folder, as it does in .ci/run.
package e2e
