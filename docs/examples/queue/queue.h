#include <stddef.h>

enum priority { LOW, HIGH = 10 };

typedef struct job {
  char urgent;
  struct job* next;
  unsigned tries : 3;
  unsigned done : 1;
} job_t;

extern size_t queue_length;

job_t* queue_add(enum priority priority);
int queue_run(int (*work)(job_t*));
