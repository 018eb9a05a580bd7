// Bench times memhook's hooks and commands as whole processes, beside an empty Go program,
// and prints the tables of docs/benchmark.md. Run it inside the module:
//
//	go run ./internal/bench
//
// It exits 1 if a case did not do its job. A missed target is only reported.
package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
)

func main() {
	if err := run(os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout, progress io.Writer) error {
	o, err := parseOptions(args)
	if err != nil {
		return err
	}
	fmt.Fprintln(progress, "seed", o.seed)
	root, err := scratch(o.keep)
	if err != nil {
		return err
	}
	if o.keep == "" {
		defer os.RemoveAll(root)
	}
	s := &suite{options: o, root: root, progress: progress, results: map[string]map[input]result{}}
	if s.tools, err = build(filepath.Join(root, "bin")); err != nil {
		return err
	}
	err = s.run()
	s.report(stdout)
	return err
}

// scratch makes a new folder in parent, or among the temporary files, and returns its real path.
func scratch(parent string) (string, error) {
	if parent != "" {
		if err := os.MkdirAll(parent, 0o755); err != nil {
			return "", err
		}
	}
	dir, err := os.MkdirTemp(parent, "bench")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}
