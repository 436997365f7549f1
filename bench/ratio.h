#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "rwd/result.h"

namespace rwd::bench {

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

double seconds_of(const std::function<void()>& work);

double median(std::vector<double> values);
double percentile_95(std::vector<double> values);

struct Turns {
  double scale = 1;                 ///< Multiplies the ratio.
  std::function<void()> between{};  ///< Runs after the baseline, untimed.
};

/// Times the two in turn, so that both see the same machine, and reports the median of `work`
/// over `baseline` as `ratio`, beside the `target` if there is one.
void compare(benchmark::State& state, const std::function<void()>& baseline,
             const std::function<void()>& work, double target = 0, const Turns& turns = {});

/// Reports a figure. Whether it is `at_most` the target or at least that decides the label.
void report(benchmark::State& state, const std::string& name, double value, double target,
            bool at_most = true);

/// How much the program has allocated.
double heap_bytes();

}  // namespace rwd::bench
