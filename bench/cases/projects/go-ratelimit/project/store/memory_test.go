package store

import "testing"

func TestMemoryEvictsOldest(t *testing.T) {
	m := NewMemory(2)
	for _, key := range []string{"a", "b", "c"} {
		m.Save(key, Bucket{Tokens: 1})
	}
	if _, ok := m.Load("a"); ok {
		t.Error("the oldest key was kept")
	}
}
