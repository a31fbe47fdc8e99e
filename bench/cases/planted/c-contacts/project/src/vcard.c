#include "book.h"

/* A comma or a semicolon in a value must be escaped. */
static void write_value(const char *text, FILE *out)
{
    for (; *text; text++) {
        if (*text == ',' || *text == ';')
            fputc('\\', out);
        fputc(*text, out);
    }
    fputs("\r\n", out);
}

void vcard_write(const struct book *book, FILE *out)
{
    for (size_t i = 0; i < book->count; i++) {
        const struct contact *contact = &book->items[i];
        fputs("BEGIN:VCARD\r\nVERSION:4.0\r\nFN:", out);
        write_value(contact->name, out);
        if (contact->phone) {
            fputs("TEL:", out);
            write_value(contact->phone, out);
        }
        fputs("END:VCARD\r\n", out);
    }
}
