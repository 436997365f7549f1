#include "ratio.h"

#include <algorithm>
#include <chrono>

#include <malloc.h>

namespace rwd::bench {

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

double percentile_95(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() * 95 / 100);
}

void compare(benchmark::State& state, const std::function<void()>& baseline,
             const std::function<void()>& work, double target, const Turns& turns) {
  std::vector<double> ratios;
  while (state.KeepRunning()) {
    const double yardstick = seconds_of(baseline);
    if (turns.between) turns.between();
    const double measured = seconds_of(work);
    state.SetIterationTime(measured);
    ratios.push_back(turns.scale * measured / yardstick);
  }
  report(state, "ratio", median(ratios), target);
}

void report(benchmark::State& state, const std::string& name, double value, double target,
            bool at_most) {
  state.counters[name] = value;
  if (target == 0) return;
  state.counters["target"] = target;
  state.SetLabel((at_most ? value <= target : value >= target) ? "met" : "MISSED");
}

double heap_bytes() { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); }

}  // namespace rwd::bench
