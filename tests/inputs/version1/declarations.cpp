// What format 2 records or names differently. The export beside it is format 1, from GCC 12 with -std=c++20.
namespace lib { inline namespace _v2 { [[deprecated]] int old(int size [[maybe_unused]] = 4); } }
namespace library = lib;
using lib::old;
struct Base { Base(int); virtual void run(); ~Base(); protected: void hidden(); };
struct Derived final : Base { using Base::Base; using Base::hidden; friend struct Other; void run() override; int tries = 3; };
template <class... T> struct Pack { Pack() noexcept(sizeof...(T) == 0); };
template <auto F> int call() { return F(1); }
template <class T> int size() { return sizeof(T); }
int overloaded(int), overloaded(double);
struct Befriending { friend struct Pack<int>; void set(int = size<char>()); };
constinit int counter = 1;
auto twice = [](int n) { return 2 * n; };
enum { first } state;
__attribute__((target("default"))) int versioned() { return 1; }
__attribute__((target("avx2"))) int versioned() { return 2; }
int all(Pack<>*) {
  { struct Local {}; static int count; count += size<Local>(); }
  struct Local {};
  delete new int;
  return call<(int (*)(int))overloaded>() + size<Local>() + size<decltype(state)>() + [] { return twice(1); }() + versioned();
}
