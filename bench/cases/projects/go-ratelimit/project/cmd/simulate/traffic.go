package main

import (
	"time"

	"example.com/ratelimit/limiter"
)

type request struct {
	client string
	at     time.Time
}

type tally struct {
	allowed, denied int
}

func (t *tally) add(d limiter.Decision) {
	if d.Allowed {
		t.allowed++
	} else {
		t.denied++
	}
}

func sampleTraffic() []request {
	start := time.Unix(1700000000, 0)
	clients := []string{"web", "web", "batch", "web"}

	var reqs []request
	for i := 0; i < 12; i++ {
		offset := time.Duration(i) * 100 * time.Millisecond
		reqs = append(reqs, request{client: clients[i%len(clients)], at: start.Add(offset)})
	}
	return reqs
}
