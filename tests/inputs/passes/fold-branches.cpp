struct Guard { Guard(); ~Guard(); };
void hit();

void changes_arm_with_cleanup() { if (true) { Guard guard; hit(); } else { hit(); } }
int& changes_conditional_place(int& a, int& b) { return false ? a : b; }

int leaves_arm_that_throws() { return true ? throw 1 : 2; }
void leaves_handler_after_return() { try { hit(); return; } catch (...) { hit(); } hit(); }
