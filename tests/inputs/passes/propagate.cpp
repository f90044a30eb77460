void may_throw();
void observe(int);
struct Guard { ~Guard(); };
void bind(int&);

int changes_handler_without_store() { int x = 1; try { may_throw(); } catch (...) { return x; } return 0; }
int changes_past_cleanup() { int x = 1; { Guard guard; } return x; }

int leaves_store_in_try() { int x = 1; try { may_throw(); x = 2; } catch (...) { return x; } return 0; }
int leaves_store_in_handler() { int x = 1; try { may_throw(); } catch (...) { x = 2; } return x; }
int leaves_reference() { int x = 1; bind(x); return x; }
int leaves_capture() { int x = 1; [&] { x = 2; }(); return x; }
int leaves_assignment_as_place() { int x; bind(x = 1); return x; }
int leaves_conditional_place(bool c) { int x = 1, y = 1; (c ? x : y) = 2; return x; }
