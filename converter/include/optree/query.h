// Answers from the exports of a whole project. Each function works on all cores, and throws Error for a name
// that is not found or is ambiguous. Those that take paths open a Project for the one question.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "optree/access.h"
#include "optree/name_query.h"
#include "optree/project.h"

namespace optree {

/// An entity as a finding names it.
struct Party {
  std::string name;           ///< In C++, a function's signature.
  std::string identity = {};  ///< The text of `id`; empty if there is none.
  EntityId id = {};
  std::string short_name = {};  ///< As people write it: `std::string`, and parameters only for an overload.
  bool is_in_system_header = false;  ///< Only set for a callee. The compiler's own functions count too.
};

/// An entity with the place of its definition.
struct PlacedParty : Party {
  SourcePlace place;
};

enum class CallKind : std::uint8_t {
  direct,
  virtual_,
  indirect,
  address,
  macro,  ///< An expansion, without any call, of the macro that was asked for.
};

struct CallSite {
  SourcePlace place;
  Party caller;  ///< A function, or a variable whose initializer holds code.
  Party callee;  ///< Of an indirect call, only the name of the variable or field that holds the pointer.
  CallKind kind = CallKind::direct;
  bool is_implicit = false;  ///< Made by a cleanup, or in code that the compiler wrote.
  bool is_in_system_header = false;
  std::string cleanup;     ///< When that cleanup runs: `full-expression`, `scope` or `exception`.
  std::string may_reach;   ///< The override that was asked for, where a virtual call names a base's method.
  std::string unit = {};   ///< Only where the place alone does not say which code is meant.
  std::string alias = {};  ///< The name in the source, where that is another name for the callee.
  std::vector<PlacedParty> candidates =
      {};                              ///< Where several units define the callee, and the caller's does not.
  std::vector<Party> overriders = {};  ///< Those of `may_reach`. In a CallGraph, all that a virtual call has.
  bool is_dead = false;                ///< In a branch whose condition is constantly false.
  bool is_from_assembly = false;       ///< Read from the text of an `asm`.
};

struct Calls {
  std::vector<CallSite> sites;
  /// Where a C source names the callee but GCC has left no call; empty if nowhere.
  std::string missing;
};

/// Calls and taken addresses, in source order. An empty name does not restrict them. `to` may name a macro.
Calls find_calls(Project& project, const NameQuery& to, const NameQuery& from);
std::vector<CallSite> find_calls(std::span<const std::string> paths, const NameQuery& to,
                                 const NameQuery& from);

struct CallGraph {
  std::vector<CallSite> calls;
  std::vector<Party> roots;
};

/// All calls, and the functions that `root` names if it is not empty.
CallGraph find_call_graph(Project& project, const NameQuery& root);
CallGraph find_call_graph(std::span<const std::string> paths, const NameQuery& root);

struct UseSite {
  SourcePlace place;
  Party user;
  Party used;
  Access access = Access::read;
  std::string unit = {};                   ///< As in CallSite.
  EntityKind kind = EntityKind::variable;  ///< Of what is used.
  bool is_from_assembly = false;
  bool is_folded = false;  ///< GCC has replaced it by its value, so it was read from the source's text.
};

struct Uses {
  std::vector<UseSite> sites;
  /// Empty if the list is complete. Otherwise it says why GCC may have folded uses away, and where.
  std::string missing;
};

/// The uses of a variable, a field, an enumerator or a type, in source order.
Uses find_uses(Project& project, const NameQuery& query);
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
  EntityId id = {};
  bool is_unnamed = false;  ///< It has no tag, so `name` is that of its typedef, if it has one.
};

/// One layout for each type that is asked for, or several if units disagree on it.
std::vector<Layout> find_layouts(Project& project, const NameQuery& query);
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

  EntityId id = {};
  /// What the linker takes, which for an alias is its target. Several if the exports cannot tell which.
  std::vector<SourcePlace> definitions = {};
  std::vector<PlacedParty> derived = {};  ///< The classes that have this one as a direct base.
};

struct DeclarationQuery {
  std::string file;       ///< If set, only what is declared in a file whose path ends so.
  bool all = false;       ///< Also what lies in system headers.
  std::string name = {};  ///< If set, only all that has this name, as in NameQuery, wherever it lies.
};

/// What the sources declare outside functions, in source order.
std::vector<Declaration> find_declarations(Project& project, const DeclarationQuery& query);
std::vector<Declaration> find_declarations(std::span<const std::string> paths, const DeclarationQuery& query);

}  // namespace optree
