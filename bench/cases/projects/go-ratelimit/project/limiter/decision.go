package limiter

import (
	"fmt"
	"time"
)

// Decision is the outcome of one call to Allow.
type Decision struct {
	Allowed    bool
	Remaining  int
	RetryAfter time.Duration
}

func (d Decision) String() string {
	if d.Allowed {
		return fmt.Sprintf("ok (%d left)", d.Remaining)
	}
	return fmt.Sprintf("denied, retry in %s", d.RetryAfter.Round(time.Millisecond))
}
