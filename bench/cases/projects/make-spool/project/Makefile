CC = gcc
CFLAGS = -pipe -Wall
CPPFLAGS = -Iinclude

OBJS = src/job.o src/queue.o src/printer.o src/script.o src/main.o
HEADERS = $(wildcard include/*.h)

spool: $(OBJS)
	$(CC) -o $@ $(OBJS)

%.o: %.c $(HEADERS)
	$(CC) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

check: spool
	./spool < tests/quiet-day.txt
	./spool < tests/paper-out.txt

.PHONY: check
