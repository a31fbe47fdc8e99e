#ifndef QUEUE_H
#define QUEUE_H

#include "job.h"

typedef struct {
    job *head;
    int length;
} queue;

void queue_push(queue *q, job *j);
job *queue_pop(queue *q);
void queue_clear(queue *q);

#endif
