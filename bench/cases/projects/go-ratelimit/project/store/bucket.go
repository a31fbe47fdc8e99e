// Package store holds the state of token buckets.
package store

import "time"

// Bucket is the state kept for one client.
type Bucket struct {
	Tokens  float64
	Updated time.Time
}

// Refill returns the bucket as it stands at the given time.
func (b Bucket) Refill(now time.Time, rate, limit float64) Bucket {
	tokens := b.Tokens + now.Sub(b.Updated).Seconds()*rate
	if tokens > limit {
		tokens = limit
	}
	return Bucket{Tokens: tokens, Updated: now}
}
