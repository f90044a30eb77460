struct Guard { Guard(); Guard(const Guard&); ~Guard(); int n; };
Guard make();
int hit();

namespace {
int unused_helper() { return 1; }
struct Shape { virtual int kept_virtual() { return 2; } };
}  // namespace
static int kept_dynamic = hit();
void* shape() { return new Shape; }

int changes_local(int a) { int x = a + 1; return a; }

void leaves_destructor() { Guard guard; }
void leaves_temporary() { make(); }
Guard leaves_named_result() { Guard guard; guard.n = 1; return guard; }
void leaves_parameter(Guard guard) { guard.n = 1; }
void leaves_reference(int& r) { r = 1; }
void leaves_rethrow() { try { hit(); } catch (...) { throw; } }
