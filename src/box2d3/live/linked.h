#pragma once

// The Box2D 3 that the program is linked with, through glue.c.

#include "box2d3/state/image.h"

namespace rwd::box2d3 {

class Linked {
 public:
  [[nodiscard]] static const Linked& get();

  /// Fails with `other_box2d` unless its structs are those of the schema.
  Result<> check() const;

  /// Such as "3.1.1".
  [[nodiscard]] std::string version() const;

  /// Box2D 3 has its own trigonometry, so only fused products can make platforms differ.
  [[nodiscard]] BuildSettings build() const {
    return {.length_unit = glue.length_unit(), .portable_math = !glue.fuses_products};
  }

  rwd3_glue glue = rwd3_make_glue();
  std::array<RowLayout, kind_count> layouts;

  /// For images of its worlds. They hold a struct that owns memory as the schema's row.
  Layouts held_as{};

 private:
  Linked();

  std::string misfit_;
};

}  // namespace rwd::box2d3
