package dates

import "testing"

func TestFormat(t *testing.T) {
	if got := Format(2024, 3, 9); got != "2024-03-09" {
		t.Errorf("got %s", got)
	}
}

func TestDaysIn(t *testing.T) {
	rows := []struct{ year, month, want int }{
		{2023, 1, 31},
		{2024, 2, 29},
		{1900, 2, 28},
		{2000, 2, 29},
		{2023, 11, 30},
	}
	for _, row := range rows {
		if got := DaysIn(row.year, row.month); got != row.want {
			t.Errorf("got %d, want %d", got, row.want)
		}
	}
}
