// Package limiter implements a token-bucket rate limiter.
package limiter

import (
	"time"

	"example.com/ratelimit/store"
)

// Backend keeps one bucket for each key.
type Backend interface {
	Load(key string) (store.Bucket, bool)
	Save(key string, b store.Bucket)
}

// Limiter decides whether a request may go ahead.
type Limiter struct {
	backend Backend
	burst   float64
	rate    float64
}

// New returns a limiter that keeps its state in backend.
func New(backend Backend, opts ...Option) *Limiter {
	l := &Limiter{backend: backend, burst: 10, rate: 1}
	for _, opt := range opts {
		opt(l)
	}
	return l
}

// Allow takes one token from the key's bucket, if there is one.
func (l *Limiter) Allow(key string, now time.Time) Decision {
	b, ok := l.backend.Load(key)
	if !ok {
		b = store.Bucket{Tokens: l.burst, Updated: now}
	}
	b = b.Refill(now, l.rate, l.burst)

	if b.Tokens < 1 {
		wait := (1 - b.Tokens) / l.rate
		return Decision{RetryAfter: time.Duration(wait * float64(time.Second))}
	}
	b.Tokens--
	l.backend.Save(key, b)
	return Decision{Allowed: true, Remaining: int(b.Tokens)}
}
