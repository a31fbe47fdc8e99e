// Command weblog sums up an access log.
package main

import (
	"fmt"
	"os"

	"example.com/weblog/entry"
	"example.com/weblog/stats"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: weblog FILE")
		os.Exit(2)
	}
	entries, err := entry.ReadFile(os.Args[1])
	if err != nil {
		fmt.Fprintln(os.Stderr, "weblog:", err)
		os.Exit(1)
	}

	fmt.Printf("%d requests, %s sent\n", len(entries), stats.HumanBytes(stats.TotalBytes(entries)))
	for _, class := range stats.StatusClasses(entries) {
		fmt.Println(" ", class)
	}
	for _, route := range stats.Latencies(entries) {
		fmt.Printf("  %-14s median %4d ms, p95 %4d ms\n", route.Path, route.Median, route.P95)
	}
	for _, client := range stats.Suspicious(entries, 3) {
		fmt.Println("many failed logins from", client)
	}
}
