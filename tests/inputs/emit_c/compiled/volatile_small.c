/* The same with a record that fits a register. */
#define ELEMENT char
#include "volatile.c"
