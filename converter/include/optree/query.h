// Answers from the exports of a whole project. Each function takes files or folders, works on all cores with
// one unit in memory for each, and throws Error for a name that is not found or is ambiguous.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace optree {

/// A location that outlives its module.
struct SourcePlace {
  std::string file;
  std::uint32_t line = 0;  ///< 0 if it is unknown; `file` is then the unit's source.
  std::uint32_t column = 0;
  std::vector<std::string> macros;  ///< From the one that the source names to the innermost.

  /// "file:line:column", safe to print.
  std::string text() const;
  friend auto operator<=>(const SourcePlace&, const SourcePlace&) = default;
};

/// A name as docs/queries.md describes it: `[FILE:[LINE:]]NAME`, or `*` for everything.
struct NameQuery {
  std::string name;
  bool each = false;  ///< Take all that match, instead of refusing an ambiguous name.
};

/// A function, or a variable whose initializer holds code.
struct Party {
  std::string name;      ///< In C++, a function's signature.
  std::string identity;  ///< Equal for one entity in all units.
};

enum class CallKind : std::uint8_t { direct, virtual_, indirect, address };

struct CallSite {
  SourcePlace place;
  Party caller;
  Party callee;  ///< Of an indirect call, only the name of the variable or field that holds the pointer.
  CallKind kind = CallKind::direct;
  bool is_implicit = false;  ///< Made by a cleanup, or in code that the compiler wrote.
  bool is_in_system_header = false;
  std::string cleanup;    ///< When that cleanup runs: `full-expression`, `scope` or `exception`.
  std::string may_reach;  ///< The override that was asked for, where a virtual call names a base's method.
  std::string unit = {};  ///< Only where the place alone does not say which code is meant.
};

/// Calls and taken addresses, in source order. An empty name does not restrict them.
std::vector<CallSite> find_calls(std::span<const std::string> paths, const NameQuery& to,
                                 const NameQuery& from);

struct CallGraph {
  std::vector<CallSite> calls;
  std::vector<Party> roots;
};

/// All calls, and the functions that `root` names if it is not empty.
CallGraph find_call_graph(std::span<const std::string> paths, const NameQuery& root);

enum class Access : std::uint8_t { read = 1, write = 2, read_write = 3, address = 4 };

struct UseSite {
  SourcePlace place;
  Party user;
  Party used;
  Access access = Access::read;
  std::string unit = {};  ///< As in CallSite.
};

/// The uses of a variable or of `type::field`, in source order.
std::vector<UseSite> find_uses(std::span<const std::string> paths, const NameQuery& query);

/// Offsets and sizes are in bits, from the start of the outermost record. Those that vary are absent.
struct Member {
  std::string name;
  std::string type;
  std::string declaration;
  std::optional<std::int64_t> offset;
  std::optional<std::int64_t> size;   ///< Of a bit-field, its declared type's.
  std::optional<std::int64_t> width;  ///< Only for a bit-field.
  std::int64_t hole = 0;              ///< The unused bits between it and the next member.
  bool is_base = false;
  bool is_virtual = false;
  std::vector<Member> members;  ///< If its type is a record without a name.
};

struct Enumerator {
  std::string name;
  std::string value;
};

struct Layout {
  std::string name;
  std::string keyword;  ///< `struct`, `class`, `union` or `enum`; empty for other types.
  SourcePlace place;
  std::string unit;                   ///< The first unit that has it so: its source, or else its export.
  std::vector<std::string> typedefs;  ///< The chain from the name to the type, as declarations.
  std::optional<std::int64_t> size;
  std::int64_t align = 0;
  std::int64_t padding = 0;  ///< The unused bits after the last member.
  bool is_incomplete = false;
  bool is_packed = false;
  std::vector<Member> members;
  std::vector<Enumerator> enumerators;
};

/// One layout for each type that is asked for, or several if units disagree on it.
std::vector<Layout> find_layouts(std::span<const std::string> paths, const NameQuery& query);

struct Parameter {
  std::string name;
  std::string type;
};

struct Declaration {
  std::string kind;  ///< `function`, `variable`, `typedef`, `enumerator`, or a Layout's keyword.
  std::string name;  ///< Qualified. Empty for a type without one.
  SourcePlace place;
  std::string text;      ///< As a programmer writes it.
  std::string type;      ///< Of a typedef, what it stands for; of an enum, the underlying type.
  std::string resolved;  ///< `type` without typedefs.

  // Functions and variables.
  std::string linkage;
  std::vector<std::string> symbols;  ///< A constructor or destructor has one for each variant.
  bool is_symbol_unknown = false;    ///< It needs a mangled name, which GCC did not make in any unit.
  bool is_defined = false;
  std::vector<std::string> specifiers;  ///< Such as `inline`, `static`, `virtual`, `private`.

  // Functions, and typedefs of functions or of pointers to them.
  std::string returns;
  std::vector<Parameter> parameters;
  bool is_variadic = false;

  std::string value;             ///< Of an enumerator or an integer constant.
  std::optional<Layout> layout;  ///< Of a type.
  std::string unit = {};         ///< Only where units disagree: one that has it so.
};

struct DeclarationQuery {
  std::string file;  ///< If set, only what is declared in a file whose path ends so.
  bool all = false;  ///< Also what lies in system headers.
};

/// What the sources declare outside functions, in source order.
std::vector<Declaration> find_declarations(std::span<const std::string> paths, const DeclarationQuery& query);

}  // namespace optree
