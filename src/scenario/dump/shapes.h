#pragma once

#include "scenario/dump/definition.h"

namespace rwd::dump {

/// A shape's members, and the points that were handed to `Set` or `CreateChain`.
struct Shape {
  Definition members;
  std::vector<Vec2> vertices{};
};

/// Holds a dump's variables `shape` and `vs`.
class ShapeReader {
 public:
  explicit ShapeReader(const Statements& source) : source_(source) {}

  /// Fails for a statement that is about neither.
  Result<> run(const Statement& statement);

  /// Hands the shape to a call of `CreateFixture`.
  Result<Shape> use_up(const Statement& call);

 private:
  const Statements& source_;
  std::optional<Shape> shape_;
  std::vector<Vec2> points_;
};

}  // namespace rwd::dump
