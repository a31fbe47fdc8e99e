// Command simulate replays a burst of requests against a limiter.
package main

import (
	"flag"
	"fmt"

	"example.com/ratelimit/limiter"
	"example.com/ratelimit/store"
)

func main() {
	burst := flag.Int("burst", 3, "bucket size")
	rate := flag.Float64("rate", 2, "tokens added each second")
	flag.Parse()

	buckets := store.NewMemory(128)
	lim := limiter.New(buckets, limiter.WithBurst(*burst), limiter.WithRate(*rate))

	var stats tally
	for _, req := range sampleTraffic() {
		decision := lim.Allow(req.client, req.at)
		stats.add(decision)
		fmt.Printf("%-6s %s\n", req.client, decision)
	}
	fmt.Printf("%d allowed, %d denied, %d clients\n", stats.allowed, stats.denied, buckets.Len())
}
