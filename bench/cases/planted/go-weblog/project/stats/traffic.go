// Package stats sums up requests.
package stats

import (
	"fmt"
	"sort"

	"example.com/weblog/entry"
)

// TotalBytes is the size of all responses.
func TotalBytes(entries []entry.Entry) int {
	total := 0
	for _, e := range entries {
		total += e.Bytes
	}
	return total
}

// HumanBytes writes a size in the largest unit that fits.
func HumanBytes(count int) string {
	size := float64(count)
	for _, unit := range []string{"B", "KiB", "MiB"} {
		if size < 1024 {
			return fmt.Sprintf("%.1f %s", size, unit)
		}
		size /= 1024
	}
	return fmt.Sprintf("%.1f GiB", size)
}

// StatusClasses counts the responses by the first digit of their status.
func StatusClasses(entries []entry.Entry) []string {
	var counts [6]int
	for _, e := range entries {
		counts[e.Status/100]++
	}
	var lines []string
	for class, count := range counts {
		if count > 0 {
			lines = append(lines, fmt.Sprintf("%dxx: %d", class, count))
		}
	}
	return lines
}

// Suspicious lists the clients with at least so many failed logins.
func Suspicious(entries []entry.Entry, limit int) []string {
	failures := map[string]int{}
	for _, e := range entries {
		if e.Path == "/login" && e.Failed() {
			failures[e.Client]++
		}
	}
	var clients []string
	for client, count := range failures {
		if count >= limit {
			clients = append(clients, client)
		}
	}
	sort.Strings(clients)
	return clients
}
