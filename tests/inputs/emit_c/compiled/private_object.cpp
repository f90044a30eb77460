// Only the clause calls the default constructor, which lies in a system header.
// { dg-options "-fopenmp" }
# 1 "counter.h" 1 3
struct Counter {
  Counter() : count(0) {}
  explicit Counter(int start) : count(start) {}
  int count;
};
# 10 "private_object.cpp" 2
void run() {
  Counter counter(1);
#pragma omp parallel private(counter)
  counter.count++;
}
