// A part of a module that holds all that it refers to.
#pragma once

#include <functional>
#include <vector>

#include "optree/module.h"

namespace optree {

struct Selection {
  std::vector<Op> definitions;
  std::vector<Value> globals;
  // By index:
  std::vector<bool> types;
  std::vector<bool> files;
  std::vector<bool> macros;
};

Selection select_all(const Module& module);

/// Collects all that some roots reach.
class Selector {
 public:
  /// The hooks run before a global or type is read. They may complete it, extend the module and add roots.
  /// The first returns the global's definition, if it has one.
  Selector(const Module& module, std::function<Op(Value)> complete_global,
           std::function<void(TypeId)> complete_type)
      : module_(module),
        complete_global_(std::move(complete_global)),
        complete_type_(std::move(complete_type)) {}

  void add(Value global);
  void add(TypeId type);
  /// Adds the top-level definition that `op` is or lies in.
  void add(Op op);
  Selection finish();

 private:
  void scan(Op definition);
  void scan(Value inner_register);
  void scan(Attributes attributes);
  void scan(Shape shape, Attribute item);
  void scan(const Location& location);

  const Module& module_;
  std::function<Op(Value)> complete_global_;
  std::function<void(TypeId)> complete_type_;
  Selection selection_;
  std::vector<TypeId> types_;
  std::vector<Op> unscanned_;
  std::vector<bool> nodes_;
  std::vector<bool> lists_;
};

}  // namespace optree
