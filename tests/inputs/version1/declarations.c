/* What format 2 records differently. The export beside it is format 1, from GCC 12 with -fshort-enums. */
#pragma weak spare = rate
int rate(void) { return 4; }
int renamed(void);
#pragma redefine_extname renamed other
typedef int old_t __attribute__((deprecated));
enum mode { idle __attribute__((deprecated("why"))), busy } mode;
__attribute__((no_sanitize_address)) int start(int size __attribute__((unused))) { mode = busy; return renamed(); }
