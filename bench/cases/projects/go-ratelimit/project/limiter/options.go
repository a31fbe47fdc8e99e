package limiter

// Option configures a Limiter.
type Option func(*Limiter)

// WithBurst sets how many requests may arrive at once.
func WithBurst(n int) Option {
	return func(l *Limiter) { l.burst = float64(n) }
}

// WithRate sets how many tokens are added each second.
func WithRate(perSecond float64) Option {
	return func(l *Limiter) {
		if perSecond > 0 {
			l.rate = perSecond
		}
	}
}
