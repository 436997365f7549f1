#include "check/sweep/world_pairs.h"

#include <map>

#include "file/tick_reader.h"

namespace rwd {
namespace {

/// The digest of each tick, and the hash of its whole state.
using History = std::vector<std::uint64_t>;

Result<std::vector<History>> histories_of(const RunFiles& worlds, const Progress& progress) {
  std::vector<History> histories;
  for (const std::string& path : worlds) {
    RWD_LET(recording, Recording::open(path));
    TickReader ticks(recording);
    History& history = histories.emplace_back(History{recording.header().first_digest});
    for (Tick tick = recording.first_tick(); tick < recording.last_tick();
         tick = recording.tick_after(tick)) {
      RWD_LET(step, ticks.step_from(tick));
      history.insert(history.end(), {step.result.digest, step.result.state_hash});
      RWD_TRY(progress(tick, recording.last_tick()));
    }
  }
  return histories;
}

/// How many hashes two histories start with in common.
std::size_t likeness(const History& a, const History& b) {
  return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

}  // namespace

Result<std::vector<WorldPair>> pair_worlds(const RunFiles& a, const RunFiles& b,
                                           const Progress& progress) {
  if (a.empty() || b.empty()) return std::vector<WorldPair>();
  if (a.size() == 1 && b.size() == 1) return std::vector{WorldPair()};
  RWD_LET(of_a, histories_of(a, progress));
  RWD_LET(of_b, histories_of(b, progress));
  // Most worlds have an equal, and finding those first keeps the search below short.
  std::multimap<History, std::size_t> by_history;
  for (std::size_t j = 0; j < b.size(); ++j) by_history.emplace(of_b[j], j);
  std::vector<WorldPair> pairs;
  std::vector<std::size_t> left_a;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (const auto equal = by_history.lower_bound(of_a[i]);
        equal != by_history.end() && equal->first == of_a[i]) {
      pairs.push_back({i, by_history.extract(equal).mapped()});
    } else {
      left_a.push_back(i);
    }
  }
  std::set<std::size_t> left_b;
  for (const auto& [history, j] : by_history) left_b.insert(j);
  const auto best_for = [&](std::size_t i) {
    return *std::ranges::max_element(left_b, {},
                                     [&](std::size_t j) { return likeness(of_a[i], of_b[j]); });
  };
  if (!left_b.empty()) {
    std::vector<std::size_t> best_likeness(a.size());
    for (const std::size_t i : left_a) best_likeness[i] = likeness(of_a[i], of_b[best_for(i)]);
    std::ranges::stable_sort(left_a, std::greater(),
                             [&](std::size_t i) { return best_likeness[i]; });
  }
  left_a.resize(std::min(left_a.size(), left_b.size()));
  for (const std::size_t i : left_a) pairs.push_back({i, left_b.extract(best_for(i)).value()});
  std::ranges::sort(pairs, {}, &WorldPair::a);
  return pairs;
}

}  // namespace rwd
