#include "printer.h"

#include <stdio.h>

static int feed(printer *p, int wanted)
{
    int got = wanted < p->sheets ? wanted : p->sheets;
    p->sheets -= got;
    p->printed += got;
    return got;
}

void printer_run(printer *p)
{
    while (p->sheets > 0 && p->waiting.length > 0) {
        job *j = queue_pop(&p->waiting);
        int done = feed(p, job_pages(j));
        printf("#%d %s: %d pages\n", j->id, j->title, done);
        if (done < job_pages(j)) {
            puts("out of paper");
            queue_push(&p->waiting, job_remainder(j, done));
        }
        queue_push(&p->finished, j);
    }
}

void printer_status(const printer *p)
{
    printf("%d sheets, %d waiting\n", p->sheets, p->waiting.length);
    for (const job *j = p->waiting.head; j; j = j->next)
        printf("  #%d %s from page %d\n", j->id, j->title, j->first_page);
}

void printer_close(printer *p)
{
    queue_clear(&p->waiting);
    queue_clear(&p->finished);
}
