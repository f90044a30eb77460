#include "emit_c/dialect.h"

namespace optree::emit {
namespace {

/// The mathematical functions that C99 adds, or of which it adds the versions that end in `f` and `l`.
constexpr std::string_view later_mathematics =
    " acos acosh asin asinh atan atan2 atanh cabs cacos cacosh carg casin casinh catan catanh cbrt ccos ccosh"
    " ceil cexp cimag clog conj copysign cos cosh cpow cproj creal csin csinh csqrt ctan ctanh erf erfc exp"
    " exp2 expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10"
    " log1p log2 logb lrint lround modf nan nearbyint nextafter nexttoward pow remainder remquo rint round"
    " scalbln scalbn sin sinh sqrt tan tanh tgamma trunc ";

/// The other functions that GCC knows in ISO C17 but not in ISO C89.
constexpr std::string_view later_functions =
    " _Exit aligned_alloc feclearexcept fegetenv fegetexceptflag fegetround feholdexcept feraiseexcept"
    " fesetenv fesetexceptflag fesetround fetestexcept feupdateenv imaxabs isblank isinf isnan iswalnum"
    " iswalpha iswblank iswcntrl iswdigit iswgraph iswlower iswprint iswpunct iswspace iswupper iswxdigit"
    " llabs snprintf towlower towupper vfscanf vscanf vsnprintf vsscanf ";

bool lists(std::string_view words, std::string_view name) {
  return words.find(' ' + std::string(name) + ' ') != std::string_view::npos;
}

bool is_later_builtin(std::string_view name) {
  const bool has_suffix = name.ends_with('f') || name.ends_with('l');
  return lists(later_functions, name) || lists(later_mathematics, name) ||
         (has_suffix && lists(later_mathematics, name.substr(0, name.size() - 1)));
}

}  // namespace

// The dialect decides how to round and which functions are built in, but the output needs C11's syntax.
std::vector<std::string> dialect_flags(const Module& module) {
  const std::string_view standard = module.unit().text(Key::standard);
  const std::size_t year = standard.find_first_of("0123456789");
  if (year != std::string_view::npos && standard[year] == '2') return {"-std=" + std::string(standard)};
  // The GNU dialects all have the same built-in functions.
  if (!standard.starts_with('c')) {
    if (module.unit().text(Key::gcc) < "15") return {};
    return {"-std=gnu17"};
  }
  std::vector<std::string> flags = {"-std=c17"};
  for (const Value global : module.globals()) {
    if (global.is(RegisterKind::function_decl) && !global.attributes().flag(Key::builtin) &&
        is_later_builtin(global.name()))
      flags.push_back("-fno-builtin-" + std::string(global.name()));
  }
  return flags;
}

}  // namespace optree::emit
