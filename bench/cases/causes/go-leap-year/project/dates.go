package dates

import "fmt"

var lengths = []int{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

func isLeap(year int) bool {
	return year%4 == 0 && year%100 != 0
}

// DaysIn gives the length of a month, counted from 1.
func DaysIn(year, month int) int {
	if month == 2 && isLeap(year) {
		return 29
	}
	return lengths[month-1]
}

func Format(year, month, day int) string {
	return fmt.Sprintf("%04d-%02d-%02d", year, month, day)
}
