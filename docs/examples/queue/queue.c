#include "queue.h"

#include <stdlib.h>

#define NEW(type) calloc(1, sizeof(type))

size_t queue_length;
static job_t* head;

job_t* queue_add(enum priority priority) {
  job_t* job = NEW(job_t);
  job->urgent = priority == HIGH;
  job->next = head;
  queue_length++;
  return head = job;
}

int queue_run(int (*work)(job_t*)) {
  int failures = 0;
  for (job_t* job = head; job; job = job->next) {
    if (job->tries == 7) continue;
    job->tries += 1;
    failures += work(job);
  }
  return failures;
}
