#include "box2d2/cause/find_divergence.h"

#include <algorithm>

#include "base/fail.h"
#include "box2d2/replay/other_build.h"
#include "box2d2/replay/playable.h"
#include "box2d2/state/patch.h"
#include "box2d2/tape/fingerprint.h"

#include "recorded/causes.h"

namespace rwd {
namespace {

class Search {
 public:
  Search(RunPair& runs, Tick tick)
      : runs_(runs),
        recording_a_(runs.a.recording()),
        recording_b_(runs.b.recording()),
        start_(std::max(recording_a_.start_of_stretch(tick), recording_b_.start_of_stretch(tick))) {
    found_.tick = tick;
  }

  Result<Divergence> run() {
    const std::optional<Tick> equal = last_equal_keyframe();
    const Tick from = find_hidden(equal.value_or(start_));
    RWD_TRY(find_input(from));
    name_cause(equal.has_value());
    RWD_TRY(try_last_input());
    find_values();
    doubt_cause_if_tape_missed();
    put_the_likeliest_first(found_, [this] { return runs_.edits_at(*found_.values_tick); });
    if (found_.values_tick && !found_.headline)
      found_.headline = runs_.likeliest_difference_at(*found_.values_tick);
    RWD_TRY(compare_attachments(runs_.a.ticks(), runs_.b.ticks(), found_));
    RWD_TRY(runs_.read_error());
    return std::move(found_);
  }

 private:
  std::optional<Tick> last_equal_keyframe() {
    for (Tick tick = found_.tick; tick > start_;) {
      tick = std::max(
          {start_, recording_a_.keyframe_before(tick - 1), recording_b_.keyframe_before(tick - 1)});
      if (runs_.are_equal_at(tick).value_or(false)) return tick;
    }
    return std::nullopt;
  }

  /// Steps both sides together. Returns the last tick at which they were equal, or `from`.
  Tick find_hidden(Tick from) {
    Tick equal = from;
    for (Tick tick = from; tick < found_.tick; ++tick) {
      const std::optional<bool> same = runs_.are_equal_at(tick);
      if (!same) break;
      if (*same) {
        equal = tick;
        found_.hidden_tick = {};
      } else if (!found_.hidden_tick) {
        found_.hidden_tick = tick;
      }
    }
    if (found_.hidden_tick) found_.hidden = runs_.likeliest_difference_at(*found_.hidden_tick);
    return equal;
  }

  Result<> find_input(Tick from) {
    for (Tick tick = from; tick < found_.tick; ++tick) {
      RWD_LET(input, runs_.input_difference_at(tick));
      if (!input) continue;
      found_.input = std::move(input);
      found_.input_tick = tick;
      break;
    }
    return {};
  }

  /// Hidden state may differ for many ticks without effect, and then an input is the cause.
  Result<> try_last_input() {
    const Tick before = found_.tick - 1;
    if (!found_.hidden) return {};
    RWD_LET(input, runs_.input_difference_at(before));
    if (!input) return {};
    RWD_LET(suffices, runs_.keeps_ids() && !runs_.a.first_unreplayed()
                          ? input_of_b_suffices(before)
                          : Result<bool>(moves_a_body(*input)));
    if (!suffices) return {};
    found_.input = std::move(input);
    found_.input_tick = before;
    found_.cause = cause_in_input();
    return {};
  }

  /// Whether b's input gives b's digest on a's state too.
  Result<bool> input_of_b_suffices(Tick tick) {
    if (!runs_.reach(runs_.a, tick)) return false;
    RWD_LET(start, runs_.a.capture());
    RWD_LET(step, runs_.b.ticks().step_from(tick));
    if (!check_commands(step.input)) return false;
    Simulation crossed;
    crossed.rules.digests_by_age = recording_b_.header().digests_by_age;
    crossed.restore(*start);
    const Result<StepResult> result = crossed.advance(step.input);
    return result && result->digest == step.result.digest;
  }

  /// What a tape missed may be the cause, unless an edit came straight before the divergence.
  void doubt_cause_if_tape_missed() {
    found_.tape_missed = may_have_missed_a_callback(runs_.a, "a", recording_b_) ||
                         may_have_missed_a_callback(runs_.b, "b", recording_a_);
    if (!found_.tape_missed || found_.cause == Cause::Scene ||
        (found_.cause == Cause::Input && found_.input_tick == found_.tick - 1))
      return;
    found_.cause = Cause::Unknown;
    found_.input = {};
    found_.input_tick = {};
  }

  [[nodiscard]] bool may_have_missed_a_callback(const Player& player, const char* letter,
                                                const Recording& opposite) const {
    if (found_.not_reproduced.find(letter) == std::string::npos && !player.first_unreplayed())
      return false;
    const Header& side = player.recording().header();
    const Header& other = opposite.header();
    // If it was recorded under another fingerprint, the machine may be the cause instead.
    return side.source == Source::Game && !side.checked && is_own_build(side.fingerprint) &&
           (fingerprint_differences(side.fingerprint, other.fingerprint).empty() ||
            fingerprint_differences(side.fingerprint, local_fingerprint()).empty());
  }

  [[nodiscard]] Cause cause_in_input() const {
    return found_.input->in_callback ? Cause::Callback : Cause::Input;
  }

  /// A correction holds both what a callback did out of the tape's sight and what Box2D made of it.
  bool are_both_corrected(Tick tick) {
    return std::ranges::all_of(std::array{&runs_.a, &runs_.b}, [&](Player* side) {
      const Result<TickReader::Step> step = side->ticks().step_from(tick - 1);
      return step && std::ranges::any_of(steps_of(step->input), [](const GameStep* made) {
               return made->correction.has_value();
             });
    });
  }

  void name_cause(bool were_equal) {
    const Tick parted = found_.hidden_tick.value_or(found_.tick);
    if (were_equal) {
      // An input is the cause only if it differed before the states did.
      if (found_.input_tick && *found_.input_tick < parted) {
        found_.cause = cause_in_input();
      } else if (!runs_.is_filtered() && !are_both_corrected(parted)) {
        found_.cause = Cause::Engine;
      }
      return;
    }
    if (start_ != recording_a_.first_tick() || start_ != recording_b_.first_tick()) return;
    if (recording_a_.starts_from_scene() && recording_b_.starts_from_scene() &&
        !runs_.is_filtered()) {
      found_.scene_difference =
          first_difference(*recording_a_.header().scene, *recording_b_.header().scene);
      found_.cause = found_.scene_difference ? Cause::Scene : Cause::Engine;
      if (found_.scene_difference && runs_.reach(runs_.a, start_) && runs_.reach(runs_.b, start_))
        runs_.label(*found_.scene_difference);
    } else {
      found_.cause = Cause::Scene;
      found_.scene_difference = runs_.likeliest_difference_at(start_);
    }
  }

  void find_values() {
    Tick tick = found_.tick;
    const bool a_reproduces = runs_.reach(runs_.a, tick);
    const bool b_reproduces = runs_.reach(runs_.b, tick);
    if (!a_reproduces || !b_reproduces) {
      found_.not_reproduced = a_reproduces ? "b" : b_reproduces ? "a" : "a,b";
      const Tick end = std::min(recording_a_.last_tick(), recording_b_.last_tick());
      const auto& stored = (a_reproduces ? recording_b_ : recording_a_).index().keyframes;
      const auto next = std::ranges::find_if(stored, [&](const ChunkPlace& place) {
        return place.tick > tick && place.tick <= end && runs_.reach(runs_.a, place.tick) &&
               runs_.reach(runs_.b, place.tick);
      });
      if (next == stored.end()) return;
      tick = next->tick;
    }
    found_.values_tick = tick;
    found_.values = runs_.pose_differences_at(tick);
  }

  RunPair& runs_;
  const Recording& recording_a_;
  const Recording& recording_b_;
  Tick start_;  // From here on, both sides have every tick.
  Divergence found_;
};

}  // namespace

Result<Divergence> find_divergence(RunPair& runs, Tick tick) { return Search(runs, tick).run(); }

}  // namespace rwd
