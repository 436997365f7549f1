#include "rwd/verify/divergence.h"

#include <algorithm>

#include "rwd/core/fail.h"
#include "rwd/replay/player.h"

namespace rwd {
namespace {

class Search {
 public:
  Search(const Recording& a, const Recording& b, Tick tick)
      : recording_a_(a),
        recording_b_(b),
        a_(a),
        b_(b),
        start_(std::max(a.first_tick(), b.first_tick())) {
    found_.tick = tick;
  }

  Result<Divergence> run() {
    const std::optional<Tick> equal = last_equal_keyframe();
    const Tick from = find_hidden(equal.value_or(start_));
    RWD_TRY(find_input(from));
    name_cause(equal.has_value());
    find_values();
    RWD_LET(scene, a_.ticks().scene_at(found_.values_tick.value_or(found_.tick)));
    found_.scene = std::move(scene);
    if (failure_) return *failure_;
    return std::move(found_);
  }

 private:
  /// False if the side does not reproduce there. A file that cannot be read is not that.
  bool reach(Player& player, Tick tick) {
    const Result<SeekStats> sought = player.seek(tick);
    if (!sought && !is_verdict(sought.error().reason)) failure_ = sought.error();
    return static_cast<bool>(sought);
  }

  /// Compares the two sides' whole states. False if one cannot be had.
  bool compare_at(Tick tick, std::optional<Difference>& difference) {
    if (!reach(a_, tick) || !reach(b_, tick)) return false;
    const Result<const Keyframe*> a = a_.capture();
    const Result<const Keyframe*> b = b_.capture();
    if (a && b) difference = first_difference((*a)->state, (*b)->state);
    return a && b;
  }

  std::optional<Tick> last_equal_keyframe() {
    for (Tick tick = found_.tick; tick > start_;) {
      tick = std::max(
          {start_, recording_a_.keyframe_before(tick - 1), recording_b_.keyframe_before(tick - 1)});
      if (std::optional<Difference> difference; compare_at(tick, difference) && !difference)
        return tick;
    }
    return std::nullopt;
  }

  /// Steps both sides together. Returns the last tick at which they were equal, or `from`.
  Tick find_hidden(Tick from) {
    Tick equal = from;
    std::optional<Difference> difference;
    for (Tick tick = from; tick < found_.tick && compare_at(tick, difference); ++tick) {
      if (!difference) {
        equal = tick;
        found_.hidden_tick = {};
        found_.hidden = {};
      } else if (!found_.hidden) {
        found_.hidden_tick = tick;
        found_.hidden = difference;
      }
    }
    return equal;
  }

  Result<> find_input(Tick from) {
    for (Tick tick = from; tick < found_.tick && !found_.origin; ++tick) {
      RWD_LET(a, a_.ticks().step_from(tick));
      RWD_LET(b, b_.ticks().step_from(tick));
      found_.origin = first_difference(a.input, b.input);
      if (found_.origin) found_.input_tick = tick;
    }
    return {};
  }

  void name_cause(bool were_equal) {
    const Tick parted = found_.hidden_tick.value_or(found_.tick);
    if (were_equal) {
      // An input that differs only after the states did is not what parted them.
      found_.cause =
          found_.input_tick && *found_.input_tick < parted ? Cause::Input : Cause::Engine;
      return;
    }
    if (recording_a_.first_tick() != recording_b_.first_tick()) return;
    if (recording_a_.starts_from_scene() && recording_b_.starts_from_scene()) {
      const auto difference =
          first_difference(*recording_a_.header().scene, *recording_b_.header().scene);
      found_.cause = difference ? Cause::Scene : Cause::Engine;
      if (difference) found_.origin = difference;
    } else {
      found_.cause = Cause::Scene;
      found_.origin = found_.hidden;
    }
  }

  void find_values() {
    Tick tick = found_.tick;
    const bool a_reproduces = reach(a_, tick);
    const bool b_reproduces = reach(b_, tick);
    if (!a_reproduces || !b_reproduces) {
      found_.not_reproduced = a_reproduces ? "b" : b_reproduces ? "a" : "a,b";
      const Tick end = std::min(recording_a_.last_tick(), recording_b_.last_tick());
      const auto& stored = (a_reproduces ? recording_b_ : recording_a_).index().keyframes;
      const auto next = std::ranges::find_if(stored, [&](const ChunkPlace& place) {
        return place.tick > tick && place.tick <= end && reach(a_, place.tick) &&
               reach(b_, place.tick);
      });
      if (next == stored.end()) return;
      tick = next->tick;
    }
    found_.values_tick = tick;
    found_.values =
        pose_differences(a_.simulation().world().poses(), b_.simulation().world().poses());
  }

  const Recording& recording_a_;
  const Recording& recording_b_;
  Player a_;
  Player b_;
  Tick start_;
  Divergence found_;
  std::optional<Error> failure_;
};

}  // namespace

Result<Divergence> find_divergence(const Recording& a, const Recording& b, Tick tick) {
  return Search(a, b, tick).run();
}

}  // namespace rwd
