#include "box2d2/cause/replayed_causes.h"

#include "base/fail.h"
#include "box2d2/cause/find_divergence.h"
#include "box2d2/cause/stored_words.h"
#include "box2d2/tape/fingerprint.h"

namespace rwd {
namespace {

class ReplayedCauses final : public CauseSearch {
 public:
  ReplayedCauses(WorldRun& a, WorldRun& b, const BodyFilter& filter)
      : runs_(a, b, filter), a_(a.recording()), b_(b.recording()) {}

  Result<HiddenTick> find_hidden_tick(Tick last, const Progress& progress) override {
    HiddenTick found;
    for (Tick tick = common_tick_from(a_, b_, runs_.first_tick()); tick <= last;
         tick = common_tick_from(a_, b_, tick + 1)) {
      RWD_LET(is_in_doubt, may_differ_unseen(tick));
      const std::optional<bool> are_equal = is_in_doubt ? runs_.are_equal_at(tick) : true;
      RWD_TRY(runs_.read_error());
      if (are_equal == false) return HiddenTick{tick};
      RWD_LET(hides_edit, may_hide_contact_edit(tick));
      if ((!are_equal || hides_edit) && !found.unjudged) found.unjudged = tick;
      RWD_TRY(progress(tick, last));
    }
    return found;
  }

  Result<Divergence> find_divergence(Tick tick) override {
    RWD_LET(found, rwd::find_divergence(runs_, tick));
    found.is_from_stored_poses = (runs_.a.first_unreplayed() && a_.header().poses) ||
                                 (runs_.b.first_unreplayed() && b_.header().poses);
    return std::move(found);
  }

  std::optional<Difference> likeliest_difference_at(Tick tick) override {
    return runs_.likeliest_difference_at(tick);
  }

  std::vector<Difference> pose_differences_at(Tick tick) override {
    return runs_.pose_differences_at(tick);
  }

  [[nodiscard]] std::string fingerprint_differences_at(Tick tick) const override {
    return fingerprint_differences(fingerprint_at(a_.header(), tick),
                                   fingerprint_at(b_.header(), tick));
  }

 private:
  /// Two scenarios that were equal stay so while their inputs are. A keyframe is checked anyway.
  Result<bool> may_differ_unseen(Tick tick) {
    if (runs_.is_filtered() || tick == runs_.first_tick()) return true;
    RWD_LET(step_a, runs_.a.ticks().step_from(tick - 1));
    RWD_LET(step_b, runs_.b.ticks().step_from(tick - 1));
    return step_a.input.game || first_difference(step_a.input, step_b.input) ||
           (a_.keyframe_before(tick) == tick && b_.keyframe_before(tick) == tick);
  }

  /// Stored poses have no contacts, and under a filter the hashes cannot stand in for them.
  Result<bool> may_hide_contact_edit(Tick tick) {
    if (!runs_.is_filtered() || tick == runs_.first_tick() ||
        (!runs_.a.simulation().is_following() && !runs_.b.simulation().is_following()))
      return false;
    RWD_LET(step_a, runs_.a.ticks().step_from(tick - 1));
    RWD_LET(step_b, runs_.b.ticks().step_from(tick - 1));
    return set_contacts_differently(step_a.input, step_b.input);
  }

  RunPair runs_;
  const Recording& a_;
  const Recording& b_;
};

}  // namespace

std::unique_ptr<CauseSearch> replayed_causes(WorldRun& a, WorldRun& b, const BodyFilter& filter) {
  return std::make_unique<ReplayedCauses>(a, b, filter);
}

}  // namespace rwd
