CFLAGS = -g -Wall
SOURCES = src/main.c src/book.c src/report.c src/vcard.c

contacts: $(SOURCES) src/book.h
	$(CC) $(CFLAGS) -o $@ $(SOURCES)

run: contacts
	./contacts people.txt
