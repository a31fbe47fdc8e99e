#include "script.h"

#include <stdio.h>
#include <string.h>

int script_line(printer *p, const char *line)
{
    char word[16], title[64];
    int a, b;

    if (sscanf(line, "%15s", word) != 1 || word[0] == '#')
        return 0;
    if (sscanf(line, "submit %d %d %63[^\n]", &a, &b, title) == 3)
        queue_push(&p->waiting, job_new(title, a, b));
    else if (sscanf(line, "paper %d", &a) == 1)
        p->sheets += a;
    else if (strcmp(word, "run") == 0)
        printer_run(p);
    else if (strcmp(word, "status") == 0)
        printer_status(p);
    else
        return -1;
    return 0;
}
