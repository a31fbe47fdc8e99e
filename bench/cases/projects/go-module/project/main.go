package main

import (
	"fmt"
	"os"

	"example.com/depot/intake"
	"example.com/depot/report"
)

const manifest = `north,1200,fragile
south,800,
north,450,
returns,300,damaged`

func main() {
	desk := intake.NewDesk("north", "south")
	if err := desk.Load(manifest); err != nil {
		fmt.Fprintln(os.Stderr, "depot:", err)
		os.Exit(1)
	}
	fmt.Print(report.Summary(desk.Ledgers()))
}
