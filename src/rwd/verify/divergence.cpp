#include "rwd/verify/divergence.h"

#include <algorithm>
#include <tuple>

#include "rwd/core/fail.h"
#include "rwd/core/text.h"
#include "rwd/replay/player.h"
#include "rwd/scenario/command_keys.h"

namespace rwd {
namespace {

/// Turns "commands[0].vector.x" into "fling.impulse.x", and names what the command aims at.
Difference spell_out(Difference difference, const Input& a, const Input& b) {
  const auto [command, other] =
      std::ranges::mismatch(a.commands, b.commands, [](const Command& x, const Command& y) {
        return std::ranges::equal(bytes_of(x), bytes_of(y));
      });
  if (command == a.commands.end() && other == b.commands.end()) return difference;
  const Command& shown = command != a.commands.end() ? *command : *other;
  const bool same_kind =
      command != a.commands.end() && other != b.commands.end() && command->kind == other->kind;
  if (same_kind) {
    difference.field.replace(0, difference.field.find('.'), label(shown.kind));
  } else {
    difference = {"command",
                  {"a", command != a.commands.end() ? label(command->kind) : "none"},
                  {"b", other != b.commands.end() ? label(other->kind) : "none"}};
  }
  for (const CommandKey& key : keys_of(shown.kind)) {
    if (key.slot == CommandSlot::Body) difference.body = shown.target;
    if (key.slot == CommandSlot::Joint) difference.joint = shown.target;
    const std::string_view member = key.slot == CommandSlot::Vector     ? ".vector"
                                    : key.slot == CommandSlot::Scalar   ? ".scalar"
                                    : key.slot == CommandSlot::Velocity ? ".velocity"
                                                                        : ".target";
    difference.field = replace_all(difference.field, member, '.' + std::string(key.name));
  }
  return difference;
}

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
    RWD_TRY(try_last_input());
    find_values();
    put_the_likeliest_first();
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
    for (Tick tick = from; tick < found_.tick; ++tick) {
      RWD_LET(a, a_.ticks().step_from(tick));
      RWD_LET(b, b_.ticks().step_from(tick));
      if (std::optional<Difference> difference = first_difference(a.input, b.input)) {
        found_.input = spell_out(*std::move(difference), a.input, b.input);
        found_.input_tick = tick;
        break;
      }
    }
    return {};
  }

  /// Hidden state may differ for long and do no harm. If b's last input takes a's state to b's
  /// result, then that input is the cause, whatever else differs.
  Result<> try_last_input() {
    const Tick before = found_.tick - 1;
    if (!found_.hidden || !reach(a_, before)) return {};
    RWD_LET(start, a_.capture());
    RWD_LET(step, b_.ticks().step_from(before));
    Simulation crossed;
    crossed.restore(*start);
    if (const Result<StepResult> result = crossed.advance(step.input);
        !result || result->digest != step.result.digest)
      return {};
    found_.cause = Cause::Input;
    return find_input(before);
  }

  /// The body that the input aimed at, and its velocity before the position that follows from it.
  void put_the_likeliest_first() {
    if (found_.values.empty()) return;
    const std::optional<Id> aimed =
        found_.cause == Cause::Input ? found_.input->body : std::nullopt;
    std::ranges::stable_sort(found_.values, {}, [&](const Difference& value) {
      return std::tuple(value.body != aimed, value.body,
                        value.field.find("velocity") == std::string::npos);
    });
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
      found_.scene_difference = difference;
    } else {
      found_.cause = Cause::Scene;
      found_.scene_difference = found_.hidden;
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
