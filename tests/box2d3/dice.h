#pragma once

#include <random>

#include <box2d/box2d.h>

namespace rwd::test {

/// The random values for one edit. They are drawn beforehand, since compilers evaluate a call's
/// arguments in different orders.
struct Dice {
  explicit Dice(std::mt19937& random)
      : number(static_cast<std::uint32_t>(random())),
        flag(random() % 2 == 0),
        a(unit(random)),
        b(unit(random)),
        vector{2 * unit(random) - 1, 2 * unit(random) - 1} {}

  static float unit(std::mt19937& random) { return static_cast<float>(random() % 1000) / 1000; }

  [[nodiscard]] const auto& pick(const auto& choices) const {
    return choices[number % std::size(choices)];
  }
  [[nodiscard]] b2Vec2 place() const { return {9 * vector.x, 5 + 4 * vector.y}; }

  std::uint32_t number;
  bool flag;
  float a;  ///< From 0 to 1, as `b` is.
  float b;
  b2Vec2 vector;
};

}  // namespace rwd::test
