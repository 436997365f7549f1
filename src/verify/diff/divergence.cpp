#include "verify/diff/divergence.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "record/tape/fingerprint.h"
#include "simulate/replay/player.h"
#include "snapshot/base/fail.h"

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
    RWD_TRY(try_last_input());
    find_values();
    doubt_cause_if_tape_missed();
    if (found_.input) put_the_likeliest_edit_first(found_.input->edits);
    put_the_likeliest_value_first();
    choose_headline();
    RWD_LET(scene, a_.ticks().scene_at(found_.values_tick.value_or(found_.tick)));
    found_.scene = std::move(scene);
    if (failure_) return *failure_;
    return std::move(found_);
  }

 private:
  /// False if the side does not replay to that tick. An error in reading the file is also kept in
  /// `failure_`.
  bool reach(Player& player, Tick tick) {
    const Result<SeekStats> sought = player.seek(tick);
    if (!sought && !is_verdict(sought.error().reason)) failure_ = sought.error();
    return static_cast<bool>(sought);
  }

  /// Null if it cannot be had. Valid until the player is used again.
  const State* state_at(Player& player, Tick tick) {
    const Result<const Keyframe*> keyframe = reach(player, tick) ? player.capture() : Error();
    return keyframe ? &(*keyframe)->state : nullptr;
  }

  /// Whether the two sides' whole states are equal. Nothing, if one cannot be had.
  std::optional<bool> are_equal_at(Tick tick) {
    const State* a = state_at(a_, tick);
    const State* b = a != nullptr ? state_at(b_, tick) : nullptr;
    if (b == nullptr) return std::nullopt;
    if (first_differing_row(*a, *b)) return false;
    ids_when_equal_ = a->world.next_ids;
    return true;
  }

  std::vector<Edit> edits_at(Tick tick) {
    const State* a = state_at(a_, tick);
    const State* b = state_at(b_, tick);
    return a != nullptr && b != nullptr ? find_edits(*a, *b, ids_when_equal_) : std::vector<Edit>();
  }

  /// What a call could have changed, rather than what followed from that.
  std::optional<Difference> likeliest_difference_at(Tick tick) {
    if (const std::vector<Edit> edits = edits_at(tick); !edits.empty()) return edits[0].difference;
    const State* a = state_at(a_, tick);
    const State* b = state_at(b_, tick);
    return a != nullptr && b != nullptr ? first_differing_row(*a, *b) : std::nullopt;
  }

  std::optional<Tick> last_equal_keyframe() {
    for (Tick tick = found_.tick; tick > start_;) {
      tick = std::max(
          {start_, recording_a_.keyframe_before(tick - 1), recording_b_.keyframe_before(tick - 1)});
      if (are_equal_at(tick).value_or(false)) return tick;
    }
    return std::nullopt;
  }

  /// Steps both sides together. Returns the last tick at which they were equal, or `from`.
  Tick find_hidden(Tick from) {
    Tick equal = from;
    for (Tick tick = from; tick < found_.tick; ++tick) {
      const std::optional<bool> same = are_equal_at(tick);
      if (!same) break;
      if (*same) {
        equal = tick;
        found_.hidden_tick = {};
      } else if (!found_.hidden_tick) {
        found_.hidden_tick = tick;
      }
    }
    if (found_.hidden_tick) found_.hidden = likeliest_difference_at(*found_.hidden_tick);
    return equal;
  }

  Result<> find_input(Tick from) {
    for (Tick tick = from; tick < found_.tick; ++tick) {
      RWD_LET(a, a_.ticks().step_from(tick));
      RWD_LET(b, b_.ticks().step_from(tick));
      if (!first_difference(a.input, b.input)) continue;
      // Reaching the tick loads other blocks, so the inputs are copied first.
      const std::array inputs{a.input, b.input};
      const State* before = state_at(a_, tick);
      if (before == nullptr) before = state_at(b_, tick);
      found_.input = input_difference(inputs[0], inputs[1], before);
      found_.input_tick = tick;
      break;
    }
    return {};
  }

  /// Hidden state may differ for many ticks without effect. So try b's last input on a's state: if
  /// that gives b's digest, the input is the cause.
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
    RWD_TRY(find_input(before));
    if (found_.input) found_.cause = cause_in_input();
    return {};
  }

  /// What a tape missed may be the cause, unless an edit came straight before the divergence.
  void doubt_cause_if_tape_missed() {
    found_.tape_missed = may_have_missed_a_callback();
    if (!found_.tape_missed || found_.cause == Cause::Scene ||
        (found_.cause == Cause::Input && found_.input_tick == found_.tick - 1))
      return;
    found_.cause = Cause::Unknown;
    found_.input = {};
    found_.input_tick = {};
  }

  [[nodiscard]] bool may_have_missed_a_callback() const {
    if (found_.not_reproduced.empty()) return false;
    const bool is_b = found_.not_reproduced == "b";
    const Header& side = (is_b ? recording_b_ : recording_a_).header();
    const Header& other = (is_b ? recording_a_ : recording_b_).header();
    // If it was recorded under another fingerprint, the machine may be the cause instead.
    return side.source == Source::Game &&
           (fingerprint_differences(side.fingerprint, other.fingerprint).empty() ||
            fingerprint_differences(side.fingerprint, local_fingerprint()).empty());
  }

  /// Of several edits in one tick, one on a body that has diverged is the likeliest cause. Next
  /// comes one on the world or on a static body.
  void put_the_likeliest_edit_first(std::vector<Edit>& edits) const {
    const auto differs = [&](Id body) {
      return std::ranges::binary_search(found_.values, std::optional(body), {}, &Difference::body);
    };
    std::ranges::stable_sort(edits, {}, [&](const Edit& edit) {
      const std::vector<Id>& bodies = edit.moving_bodies;
      const bool shows = edit.rank <= Edit::Rank::Pose || std::ranges::any_of(bodies, differs);
      return std::tuple(edit.rank == Edit::Rank::Sleep, !shows, !shows && !bodies.empty());
    });
  }

  /// The body that the input aimed at, and its velocity before the position that follows from it.
  void put_the_likeliest_value_first() {
    std::optional<Id> aimed;
    if (found_.input) {
      const Edit& edit = found_.input->edits.front();
      aimed = edit.moving_bodies.empty() ? edit.difference.body : edit.moving_bodies[0];
    }
    std::ranges::stable_sort(found_.values, {}, [&](const Difference& value) {
      return std::tuple(value.body != aimed, value.body,
                        value.field.find("velocity") == std::string::npos);
    });
  }

  /// If an edit has so far only woken a body, the edited field says more than `awake` does.
  void choose_headline() {
    if (found_.values.empty()) return;
    const Difference& first = found_.headline.emplace(found_.values.front());
    if (first.field != "awake" || !found_.input) return;
    const Difference& cause = found_.input->cause();
    for (Edit& edit : edits_at(*found_.values_tick)) {
      Difference& now = edit.difference;
      if (now.field != cause.field || now.body != cause.body || now.joint != cause.joint) continue;
      if (!now.body) now.body = first.body;
      found_.headline = std::move(now);
      return;
    }
  }

  [[nodiscard]] Cause cause_in_input() const {
    return found_.input->in_callback ? Cause::Callback : Cause::Input;
  }

  void name_cause(bool were_equal) {
    const Tick parted = found_.hidden_tick.value_or(found_.tick);
    if (were_equal) {
      // An input is the cause only if it differed before the states did.
      found_.cause =
          found_.input_tick && *found_.input_tick < parted ? cause_in_input() : Cause::Engine;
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
      found_.scene_difference = likeliest_difference_at(start_);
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
  std::optional<NextIds> ids_when_equal_;
  Divergence found_;
  std::optional<Error> failure_;
};

}  // namespace

Result<Divergence> find_divergence(const Recording& a, const Recording& b, Tick tick) {
  return Search(a, b, tick).run();
}

}  // namespace rwd
