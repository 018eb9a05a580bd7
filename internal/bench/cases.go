package main

import "slices"

// benchCase is a row of the tables.
type benchCase struct {
	name, what string
	target     target
	scene      scene
	// arrange prepares a world for the case.
	arrange func(*world) trial
}

func allCases() []benchCase { return slices.Concat(toolCases(), sessionCases(), commandCases()) }
