/* A ring buffer of jobs, with one mistake in it. */
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#define CAPACITY 16

struct job {
  const int id;
  int priority;
  char name[24];
};

struct queue {
  struct job jobs[CAPACITY];
  size_t head, count;
};

static int is_full(const struct queue *queue) { return queue->count == CAPACITY; }

static struct job *slot(struct queue *queue, size_t offset) {
  return &queue->jobs[(queue->head + offset) % CAPACITY];
}

int push(struct queue *queue, const struct job *job) {
  if (is_full(queue)) return -1;
  memcpy(slot(queue, queue->count++), job, sizeof *job);
  return 0;
}

void renumber(struct queue *queue) {
  for (size_t at = 0; at < queue->count; at++) {
    struct job *job = slot(queue, at);
    if (job->priority > 0) job->id = (int)at + 1;
  }
}

void show(struct queue *queue) {
  for (size_t at = 0; at < queue->count; at++) {
    printf("%d %s\n", slot(queue, at)->id, slot(queue, at)->name);
  }
}
