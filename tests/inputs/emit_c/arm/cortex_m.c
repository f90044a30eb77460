/* What firmware has: a register block, handlers, and the target's attributes and built-in functions. */
#include <arm_acle.h>
union status { unsigned word; struct { unsigned ready : 1, code : 7; }; };
struct device { union status status; unsigned short data; };
#define DEVICE ((volatile struct device *)0x40001000)
__attribute__((interrupt("IRQ"))) void on_data(void) { DEVICE->status; DEVICE->status.code = DEVICE->data; }
__attribute__((naked)) void start(void) { __asm__("b on_data"); }
__attribute__((long_call)) int far(int);
__attribute__((cmse_nonsecure_entry)) int entry(int x) { return far(__ssat(x, 8)) + __qadd(x, 1); }
