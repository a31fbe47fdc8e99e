package store

// Memory is an in-process store that forgets its oldest key when full.
type Memory struct {
	capacity int
	order    []string
	buckets  map[string]Bucket
}

// NewMemory returns an empty store for up to capacity keys.
func NewMemory(capacity int) Memory {
	return Memory{capacity: capacity, buckets: make(map[string]Bucket)}
}

// Len reports how many keys are held.
func (m Memory) Len() int { return len(m.buckets) }

// Load returns the bucket for key.
func (m Memory) Load(key string) (Bucket, bool) {
	b, ok := m.buckets[key]
	return b, ok
}

// Save stores the bucket for key.
func (m *Memory) Save(key string, b Bucket) {
	if _, known := m.buckets[key]; !known {
		if len(m.order) >= m.capacity {
			delete(m.buckets, m.order[0])
			m.order = m.order[1:]
		}
		m.order = append(m.order, key)
	}
	m.buckets[key] = b
}
