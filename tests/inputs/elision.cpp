// Counts the constructors and destructors that each case runs. Every condition here is true, and there is
// no loop, so the same counts follow from the export.
#include <stdio.h>

static int made, copied, destroyed;
static bool yes = true;

struct T {
  int n;
  T(int v = 0) : n(v) { ++made; }
  T(const T& other) : n(other.n) { ++copied; }
  ~T() { ++destroyed; }
  T& operator=(const T& other) { return n = other.n, *this; }
};
struct Pair { T a, b; };
struct Holder { T held; Holder(); };

T unnamed() { return T(1); }
T named() { T t(1); t.n = 2; return t; }
T one_of_two() { T a(1), b(2); if (yes) return a; return b; }
T inner_block() { { T t(1); return t; } }
T passed_on() { return named(); }
T parameter(T t) { return t; }
T chosen() { return yes ? T(1) : T(2); }
void by_value(T) {}
void by_reference(const T&) {}
Holder::Holder() : held(unnamed()) {}

void case_temporary() { T(1); }
void case_copy_initialized() { T t = T(T(1)); }
void case_converted() { T t = 1; }
void case_returned() { T t = unnamed(); }
void case_named() { T t = named(); }
void case_one_of_two() { T t = one_of_two(); }
void case_inner_block() { T t = inner_block(); }
void case_passed_on() { T t = passed_on(); }
void case_parameter() { T t = parameter(T(1)); }
void case_chosen() { T t = chosen(); }
void case_conditional() { T t = yes ? unnamed() : T(2); }
void case_mixed_conditional() { T a; T t = yes ? a : T(2); }
void case_comma() { T t = (T(1), unnamed()); }
void case_assigned() { T t; t = unnamed(); }
void case_by_value() { T t; by_value(t); by_value(unnamed()); }
void case_by_reference() { by_reference(1); by_reference(yes ? T(1) : T(2)); }
void case_extended() { const T& t = unnamed(); by_reference(t); }
void case_aggregate() { Pair p = {T(1), unnamed()}; }
void case_member() { Holder h; }
void case_heap() { delete new T(unnamed()); }
void case_statement_expression() { T t = ({ T u(1); u; }); }
void case_discarded() { (void)named(); }

#define RUN(name) (made = copied = destroyed = 0, name(), printf("%s %d %d %d\n", #name, made, copied, destroyed))

int main() {
  RUN(case_temporary), RUN(case_copy_initialized), RUN(case_converted), RUN(case_returned), RUN(case_named);
  RUN(case_one_of_two), RUN(case_inner_block), RUN(case_passed_on), RUN(case_parameter), RUN(case_chosen);
  RUN(case_conditional), RUN(case_mixed_conditional), RUN(case_comma), RUN(case_assigned), RUN(case_by_value);
  RUN(case_by_reference), RUN(case_extended), RUN(case_aggregate), RUN(case_member), RUN(case_heap);
  RUN(case_statement_expression), RUN(case_discarded);
}
