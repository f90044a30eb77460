/* { dg-do run } */
#include <stdio.h>

int count;
int hit(int n) { return count += n; }

int changes_if(void) { int c = 1; if (c + 0) hit(1); else hit(2); return 0; }
int changes_conditional_value(int a) { int c = 0; return c ? hit(1) : a; }
int changes_and(int a) { int c = 1; return c && hit(a); }
int changes_or(int a) { int c = 1; return c || hit(a); }
void changes_loop_that_never_runs(void) { while (0) hit(1); }
void changes_loop_that_runs_once(void) { do hit(1); while (0); }
void changes_switch(void) { switch (2) { case 1: hit(1); case 2 ... 3: hit(2); break; default: hit(3); } }
int changes_code_after_return(int a) { if (a) return 1; else return 2; hit(1); }
void changes_arm_with_its_own_label(void) { if (0) { again: if (hit(1)) goto again; } }

void leaves_jump_into_arm(int a) { if (a) goto in; if (0) { in: hit(1); } }
void leaves_case_in_arm(int a) { switch (a) { case 0: if (0) { case 1: hit(1); } } }
void leaves_jump_into_loop(int a) { if (a) goto in; while (0) { in: hit(1); } }
void *leaves_label_address(void) { if (0) { in: hit(1); } return &&in; }
void leaves_jump_from_nested_function(void) { __label__ in; void go(void) { goto in; } go(); if (0) { in: hit(1); } }
void leaves_break(int a) { do { if (a) break; hit(1); } while (0); }
void leaves_continue_in_switch(int a) { do { switch (a) { case 1: continue; } hit(1); } while (0); }
void leaves_static_definition(void) { if (0) { static int kept __attribute__((used)) = 1; } }
int leaves_declaration_before_case(int a) { switch (a) { int x; case 1: x = hit(1); return x; } return 0; }
void leaves_volatile_condition(void) { volatile int c = 0; if (c) hit(1); }
void leaves_endless_loop(void) { while (1) if (hit(1) > 3) return; }

int main(void) {
  for (int a = 0; a < 3; a++) {
    printf("%d %d %d %d %d\n", changes_if(), changes_conditional_value(a), changes_and(a), changes_or(a),
           changes_code_after_return(a));
    changes_loop_that_never_runs(), changes_loop_that_runs_once(), changes_switch(), changes_arm_with_its_own_label();
    leaves_jump_into_arm(a), leaves_case_in_arm(a), leaves_jump_into_loop(a), leaves_jump_from_nested_function();
    leaves_break(a), leaves_continue_in_switch(a), leaves_declaration_before_case(a), leaves_endless_loop();
    printf("%d\n", count);
  }
}
