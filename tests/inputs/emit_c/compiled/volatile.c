/* Volatile accesses of each shape. GCC reads a discarded record only if it fits a register, so
   volatile_small.c repeats them with one that does. */
#ifndef ELEMENT
#define ELEMENT int
#endif
union status { unsigned word; struct { unsigned ready : 1; }; };
struct dev { union status st; ELEMENT a[2]; struct { ELEMENT c; } list[2]; };
struct part { volatile int v; int w; };
struct empty {};
typedef int v4 __attribute__((vector_size(16)));
typedef volatile struct dev vdev;
volatile struct dev g;
volatile int vi, va[3];
struct dev f(void);
void take(union status);
void member(volatile struct dev *d) { d->st; }
void whole(volatile struct dev *p) { *p; }
void indexed(volatile struct dev *p, int i) { p[i]; }
void chosen(volatile struct dev *p, int c) { c ? *p : *p; }
void chosen_void(volatile struct dev *p, int c) { (void)(c ? *p : p[1]); }
void named(void) { g; }
void cast(void) { (void)g; }
void comma(void) { g, g; }
int comma_value(void) { return g, 1; }
void block(void) { ({ g; }); }
void loop(int n) { for (g; n--; g.st) ; }
void in_typedef(vdev *p) { *p; p->list[1]; }
void partly(struct part *p) { *p; }
void nothing(volatile struct empty *p) { *p; }
void array(void) { va; g.a; }
void scalar(volatile int *p, int i, int c) { *p; p[i]; c ? *p : p[1]; vi; (void)vi; -vi; vi + vi; (char)vi; vi && vi; }
void bits(void) { g.st.ready; g.st.ready = 1; g.st.ready++; g.st.ready == 1; }
void vector(volatile v4 *p) { *p; (*p)[1]; }
void complex(volatile _Complex double *p) { *p; __real__ *p; __imag__ *p = 1; }
void local(void) { volatile struct dev d; d; }
void local_init(void) { volatile struct dev d = {1}; volatile int x = 1; volatile int y[2] = {1, 2}; }
void parameter(volatile struct dev d, volatile int i) { d; i; }
void copy(volatile struct dev *p) { struct dev d = *p; *p = d; *p = *p; *p = f(); }
void chain(volatile struct dev *p, volatile struct dev *q) { *p = *q = g; }
int chain_scalar(volatile int *p) { return *p = vi = 3; }
void pass(void) { take(g.st); }
union status give(void) { return g.st; }
void literal(void) { (volatile struct dev){1}; (volatile int){2}; (struct dev){g.st}; (union status[]){g.st}; }
void to_union(void) { (union status)g.st.word; }
int part_of_choice(int c) { return (c ? g : g).a[1]; }
void unused_part(int c) { (c ? g : g).a[1]; (0, g).st; }
void variable(int n, void *p) { volatile int a[n]; a[1]; a[1] = 2; struct s { int a[n]; int b; }; ((volatile struct s *)p)->b; }
void variable_record(int n, void *p) { struct s { int a[n]; }; *(volatile struct s *)p; }
void punned(char *p) { *(volatile int *)p; *(volatile union status *)(p + 4); }
typedef volatile int __attribute__((may_alias)) any; void aliased(any *p) { *p; *p = 1; }
void updates(volatile int *p) { *p += 1; ++*p; (*p)--; *p = *p + 1; vi = vi; }
void truth(volatile _Bool *b, volatile float *x, int *volatile *q) { (*b)++; (*b)--; ++*x; ++*q; }
void through_void(volatile void *p) { *p; }
void measured(int n) { sizeof(g); sizeof(int[vi]); &g; }
void assembly(void) { __asm__("" : "+m"(vi)); __asm__("" : : "r"(vi)); __asm__("" : "=r"(vi)); }
void folded(void) { vi * 0; 0 && vi; __builtin_abs(vi); vi < 3 ? vi : 3; vi ?: 2; }
void atomic(_Atomic int *p, volatile _Atomic int *q, _Atomic union status *s) { *p; *q; *q += 1; *s; }
void select_void(int c) { c ? (void)g : (void)0; if (c) g; else g.st; switch (c) { case 1: g; } }
void constant(const volatile struct dev *p) { *p; p->st.word; const volatile int x = 1; x; }
void field(struct { volatile union status s; int x; } *p) { p->s; }
void skipped(int c) { if (c) goto end; volatile int y[2] = {1, 2}; end: y[0]; }
void array_literal(void) { (volatile int[2]){1, 2}; }
void rows(int n) { volatile int a[n][n]; volatile int (*row)[n] = a; a[1][1] = row[0][1]; }
void open_rows(int n, void *p) { volatile int (*a)[][n] = p; (*a)[1][1]; }
void long_choice(volatile struct dev *p, int c) { c ? (vi, *p) : ({ vi = 1; p[1]; }); }
void ordered(volatile int *p) { vi = *p + vi; take((vi, g.st)); *p = f().a[0] + vi; }
