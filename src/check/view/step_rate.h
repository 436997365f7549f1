#pragma once

#include <cstdint>

namespace rwd {

/// A game's ticks in a second, on average.
class StepRate {
 public:
  void add_tick(double seconds) {
    ++ticks_;
    seconds_ += seconds;
  }

  /// `otherwise` is for a scenario, whose inputs hold no time step.
  [[nodiscard]] float hz(float otherwise) const {
    return seconds_ > 1e-5 ? static_cast<float>(ticks_ / seconds_) : otherwise;
  }

 private:
  double ticks_ = 0;
  double seconds_ = 0;
};

}  // namespace rwd
