#include "queue.h"

#include <stddef.h>

void queue_push(queue *q, job *j)
{
    job **at = &q->head;
    while (*at && (*at)->priority >= j->priority)
        at = &(*at)->next;
    j->next = *at;
    *at = j;
    q->length++;
}

job *queue_pop(queue *q)
{
    job *j = q->head;
    if (j == NULL)
        return NULL;
    q->head = j->next;
    q->length--;
    return j;
}

void queue_clear(queue *q)
{
    job *j;
    while ((j = queue_pop(q)) != NULL)
        job_free(j);
}
