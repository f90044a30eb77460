/* { dg-do run } */
/* { dg-options "-pthread -latomic" } */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

struct big { long a, b, c; };
static _Atomic int counter;
static _Atomic double real;
static _Atomic struct big whole;
static _Atomic(int *) cursor;
static atomic_flag lock = ATOMIC_FLAG_INIT;
static _Thread_local int own = 5;
static int guarded, legacy, cells[4001];

static void *work(void *unused) {
  for (int i = 0; i < 1000; i++) {
    counter += 2;
    counter--;
    real += 0.5;
    cursor++;
    own++;
    __sync_fetch_and_add(&legacy, 3);
    while (atomic_flag_test_and_set(&lock)) {}
    guarded++;
    atomic_flag_clear(&lock);
  }
  return (void *)(long)own;
}

int main(void) {
  pthread_t threads[4];
  void *result;
  cursor = cells;
  for (int i = 0; i < 4; i++) pthread_create(&threads[i], 0, work, 0);
  for (int i = 0; i < 4; i++) pthread_join(threads[i], &result);
  whole = (struct big){1, 2, 3};
  struct big copy = whole;
  int expected = 4000;
  int swapped = atomic_compare_exchange_strong(&counter, &expected, 9);
  counter *= 3;
  printf("%d %d %g %ld %d %d %ld %ld %d\n", swapped, counter, real, cursor - cells, guarded, legacy, (long)result, copy.c, own);
}
