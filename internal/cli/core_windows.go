package cli

// forbidCoreDumps has nothing to do: Windows writes none into the working folder.
func forbidCoreDumps() {}
