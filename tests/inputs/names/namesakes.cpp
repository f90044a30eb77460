// Entities that are easy to give one name. Each has a symbol of its own. Compile with -std=c++20.
template <class T> int size() { return sizeof(T); }
template <auto V> int value() { return 0; }
template <class... T> struct Pack { static int count() { return sizeof...(T); } };

// Overloads, instantiations, members and subobjects as arguments.
int overloaded(int), overloaded(double);
template <class T> T make() { return T(); }
template <class T> struct Wrap { static int get(), shared; int field; template <class> struct Inner; };
struct Pair { int a, b, row[2]; } pair;
int plain;
template <template <class> class> int pattern() { return 0; }
struct Holder { int* pointer; long number; };
struct Overloads { int pick(int), pick(int) const; };
int arguments() {
  return value<(int (*)(int))overloaded>() + value<(int (*)(double))overloaded>() + value<&make<int>>() +
         value<&make<char>>() + value<&Wrap<int>::get>() + value<&Wrap<char>::get>() +
         value<&Wrap<int>::field>() + value<&Wrap<char>::field>() + value<&pair.a>() + value<&pair.b>() +
         value<&pair.row[0]>() + value<&pair.row[1]>() + value<&plain>() + value<(const int*)&plain>() +
         value<1>() + value<1L>() + value<1.0>() + value<1.0f>() + value<(int*)nullptr>() + value<nullptr>() +
         value<Holder{&Wrap<int>::shared, 1}>() + value<Holder{&Wrap<char>::shared, 1}>() +
         value<(int (Overloads::*)(int)) & Overloads::pick>() +
         value<(int (Overloads::*)(int) const) & Overloads::pick>() + pattern<Wrap<int>::Inner>() +
         pattern<Wrap<char>::Inner>();
}

// Types that differ in little.
int types() {
  return size<void (*)()>() + size<void (*)() noexcept>() + size<void (__attribute__((ms_abi))*)()>() +
         Pack<void()>::count() + Pack<void() const>::count() + Pack<void() volatile>::count() +
         Pack<void() &>::count() + Pack<>::count() + Pack<Pack<>>::count() + Pack<int[]>::count() +
         Pack<int[1]>::count();
}

// Function templates with equal arguments and parameters.
template <class... T> int empty() { return 1; }
int empty() { return 2; }
template <class T> int result() { static int calls; struct Local {}; return size<Local>() + calls++; }
template <class T> long result() { static int calls; struct Local {}; return size<Local>() + calls++; }
template <int> int number() { return 1; }
int first_number() { return number<1>(); }
template <long> long number() { return 2; }
template <class T> int parameter(int) { return 1; }
int first_parameter() { return parameter<int>(0); }
template <class T> int parameter(T) { return 2; }
template <class T> auto sfinae(T t) -> decltype(t + 1) { return 1; }
int first_sfinae() { return sfinae(1); }
template <class T> auto sfinae(T t) -> decltype(t + 1L) { return 2; }
template <class... A, class... B> int packs(Pack<A...>*, int, B...) { return 1; }
int templates() {
  return empty<>() + empty() + ((int (*)())result<int>)() + ((long (*)())result<int>)() +
         ((long (*)())number<1>)() + ((long (*)(int))sfinae<int>)(1) + packs((Pack<int>*)nullptr, 1) +
         packs((Pack<>*)nullptr, 1, 2);
}

// Versions, tags and inline namespaces.
__attribute__((target("default"))) int versioned() { return 1; }
__attribute__((target("avx2"))) int versioned() { return 2; }
__attribute__((target("sse4.2,popcnt"))) int versioned() { return 3; }
int dispatches() { return versioned(); }
namespace library {
inline namespace _v1 { int entry() { return 1; } struct Handle {}; int open() { return size<Handle>(); } }
inline namespace _v2 { int entry() { return 2; } struct Handle {}; int close() { return size<_v2::Handle>(); } }
}

// Local and unnamed entities.
#define TWO ([] { return 1; }() + [] { return 2; }())
inline int locals(int choice) {
  if (choice) { static int count; struct Local { char a; }; enum Mode {}; return size<Local>() + size<Mode>() + count++; }
  static int count; struct Local { long a; }; enum Mode {};
  struct { int a; } one; struct { int a; } two;
  return size<Local>() + size<Mode>() + count++ + size<decltype(one)>() + size<decltype(two)>() + TWO;
}
struct Defaults {
  int a = TWO, b = TWO;
  int method(int x = TWO, int y = TWO) { return x + y; }
  struct { int get() { return 1; } } one; struct { int get() { return 2; } } two;
  static inline int counted = TWO, again = TWO;
};
template <class T> struct Fields { int a = [this] { return 1; }(), b = [this] { return 2; }(); Fields(int) {} };
Fields<int> fields(1);
inline int global_a = TWO, global_b = TWO;
template <class T> inline int variable = TWO;
int function(int x = TWO, int y = TWO);
#define UNNAMED enum { red } colour; enum { tall } height; struct { int a; } left; struct { int a; } right;
UNNAMED
using First = decltype([] {}); using Second = decltype([] {});
auto [a, b] = Holder{}; auto [c, d] = Holder{};
int all() {
  Defaults defaults;
  return locals(1) + defaults.method() + defaults.one.get() + defaults.two.get() + variable<int> + variable<long> +
         function() + size<decltype(colour)>() + size<decltype(height)>() + size<decltype(left)>() +
         size<decltype(right)>() + size<First>() + size<Second>() + Defaults::counted + Defaults::again;
}
