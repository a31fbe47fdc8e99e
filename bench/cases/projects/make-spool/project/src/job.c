#include "job.h"

#include <stdlib.h>
#include <string.h>

static int next_id = 1;

job *job_new(const char *title, int priority, int pages)
{
    job *j = calloc(1, sizeof *j);
    j->id = next_id++;
    j->priority = priority;
    j->first_page = 1;
    j->last_page = pages;
    j->title = strdup(title);
    return j;
}

job *job_remainder(const job *j, int done)
{
    job *rest = malloc(sizeof *rest);
    *rest = *j;
    rest->first_page += done;
    rest->priority++;
    return rest;
}

int job_pages(const job *j)
{
    return j->last_page - j->first_page + 1;
}

void job_free(job *j)
{
    free(j->title);
    free(j);
}
