#ifndef JOB_H
#define JOB_H

typedef struct job {
    int id;
    int priority;
    int first_page, last_page;
    char *title;
    struct job *next;
} job;

job *job_new(const char *title, int priority, int pages);
/* The part of `j` that is left after `done` pages. */
job *job_remainder(const job *j, int done);
int job_pages(const job *j);
void job_free(job *j);

#endif
