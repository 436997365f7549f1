#pragma once

#include <chrono>
#include <stdexcept>
#include <string>

#include <box2d/box2d.h>

#include "check/present/report.h"
#include "scenario/scenario.h"

#include "ratio.h"

namespace rwd::bench {

inline void must(const Report& report) {
  if (report.failure) throw std::runtime_error(report.failure->message);
}

/// A pyramid of 1 m boxes that never sleeps, with an impulse every 30 ticks.
Scenario pyramid(std::int64_t boxes, Tick ticks);

/// The same run in plain Box2D: the yardstick of every ratio.
class BareLoop {
 public:
  explicit BareLoop(const Scenario& scenario);

  /// Applies the tick's impulse, if it has one.
  void push(Tick tick);
  void step(Tick tick);

  b2World world{{0, -10}};

 private:
  std::vector<b2Body*> bodies_;
};

void run_bare(const Scenario& scenario);

/// A path that is removed when the program ends.
std::string scratch_path(const std::string& name);

/// Writes `pyramid` as a scenario file, and returns its path.
std::string pyramid_file(std::int64_t boxes, Tick ticks);

/// 36, 210 and 1,035 boxes.
void each_size(benchmark::internal::Benchmark* benchmark);

/// The same, timed by `compare`.
void three_sizes(benchmark::internal::Benchmark* benchmark);

/// The same, in many short turns.
void three_sizes_briefly(benchmark::internal::Benchmark* benchmark);

/// Enough ticks for about a quarter of a second.
Tick ticks_for(std::int64_t boxes);

}  // namespace rwd::bench
