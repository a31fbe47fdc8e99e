package stats

import (
	"math"
	"sort"

	"example.com/weblog/entry"
)

// Route says how quickly one path was served.
type Route struct {
	Path        string
	Median, P95 int
}

// Latencies gives a Route for each path, the slowest first.
func Latencies(entries []entry.Entry) []Route {
	times := map[string][]int{}
	for _, e := range entries {
		times[e.Path] = append(times[e.Path], e.Millis)
	}
	var routes []Route
	for path, millis := range times {
		sort.Ints(millis)
		routes = append(routes, Route{path, millis[len(millis)/2], percentile(millis, 0.95)})
	}
	sort.Slice(routes, func(i, j int) bool { return routes[i].P95 > routes[j].P95 })
	return routes
}

func percentile(sorted []int, rank float64) int {
	index := int(math.Ceil(rank * float64(len(sorted))))
	return sorted[index]
}
