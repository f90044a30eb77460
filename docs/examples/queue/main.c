#include "queue.h"

static int finish(job_t* job) { return !(job->done = 1); }

int main(void) {
  queue_add(HIGH)->tries = 2;
  return queue_length == 1 ? queue_run(finish) : 1;
}
