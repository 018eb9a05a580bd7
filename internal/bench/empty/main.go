// Empty does nothing: its time is the least that a Go program can take, and the benchmark's unit.
package main

func main() {}
