// Command memhook guards Claude Code's memory, gets lessons written down, and keeps their history.
package main

import (
	"os"

	"memhook/internal/cli"
)

func main() { os.Exit(cli.Main()) }
