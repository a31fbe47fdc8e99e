// Command cache replays requests against a least-recently-used cache, and reports how it did.
package main

import (
	"fmt"
	"sort"
	"strings"
)

type node struct {
	key        string
	size       int
	prev, next *node
}

// Stats counts what a cache has done.
type Stats struct {
	Hits, Misses, Evictions int
}

// HitRate is a percentage.
func (s Stats) HitRate() float64 {
	if s.Hits+s.Misses == 0 {
		return 0
	}
	return 100 * float64(s.Hits) / float64(s.Hits+s.Misses)
}

// Cache holds entries up to a total size. The head is the one used last.
type Cache struct {
	capacity, used int
	index          map[string]*node
	head, tail     *node
	stats          Stats
	popularity     map[string]int
}

func NewCache(capacity int) *Cache {
	return &Cache{capacity: capacity, index: map[string]*node{}, popularity: map[string]int{}}
}

func (c *Cache) unlink(n *node) {
	if n.prev != nil {
		n.prev.next = n.next
	} else {
		c.head = n.next
	}
	if n.next != nil {
		n.next.prev = n.prev
	} else {
		c.tail = n.next
	}
	n.prev, n.next = nil, nil
}

func (c *Cache) pushFront(n *node) {
	n.next = c.head
	if c.head != nil {
		c.head.prev = n
	} else {
		c.tail = n
	}
	c.head = n
}

// Request serves a key from the cache, or fetches and stores it.
func (c *Cache) Request(key string, size int) {
	c.popularity[key]++
	if n, ok := c.index[key]; ok {
		c.stats.Hits++
		c.unlink(n)
		c.pushFront(n)
		return
	}
	c.stats.Misses++
	for c.used+size > c.capacity {
		oldest := c.tail
		c.used -= oldest.size
		c.unlink(oldest)
		delete(c.index, oldest.key)
		c.stats.Evictions++
	}
	n := &node{key: key, size: size}
	c.index[key] = n
	c.used += size
	c.pushFront(n)
}

// Contents lists the keys, the most recent first.
func (c *Cache) Contents() string {
	var keys []string
	for n := c.head; n != nil; n = n.next {
		keys = append(keys, n.key)
	}
	return strings.Join(keys, " > ")
}

// Favourites are the keys that were asked for most.
func (c *Cache) Favourites(count int) []string {
	var keys []string
	for key := range c.popularity {
		keys = append(keys, key)
	}
	sort.Slice(keys, func(i, j int) bool {
		a, b := c.popularity[keys[i]], c.popularity[keys[j]]
		return a > b || a == b && keys[i] < keys[j]
	})
	if len(keys) > count {
		keys = keys[:count]
	}
	return keys
}

func report(c *Cache) {
	fmt.Printf("%d hits, %d misses (%.0f%%), %d evictions\n",
		c.stats.Hits, c.stats.Misses, c.stats.HitRate(), c.stats.Evictions)
	fmt.Printf("using %d of %d: %s\n", c.used, c.capacity, c.Contents())
	fmt.Println("favourites:", strings.Join(c.Favourites(3), ", "))
}

func main() {
	requests := []struct {
		key  string
		size int
	}{
		{"home", 20}, {"style", 10}, {"logo", 30}, {"style", 10}, {"about", 25},
		{"photo", 35}, {"style", 10}, {"video", 60}, {"home", 20}, {"logo", 30},
	}
	cache := NewCache(100)
	for _, r := range requests {
		cache.Request(r.key, r.size)
	}
	report(cache)
}
