// The initializer of each thread-local variable is an alias of the unit's.
int next();
thread_local int used = next(), unused = next();
int read() { return used; }
