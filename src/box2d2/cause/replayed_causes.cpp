#include "box2d2/cause/replayed_causes.h"

#include "base/fail.h"
#include "box2d2/cause/find_divergence.h"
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
      if (!are_equal && !found.unjudged) found.unjudged = tick;
      RWD_TRY(progress(tick, last));
    }
    return found;
  }

  Result<Divergence> find_divergence(Tick tick) override {
    return rwd::find_divergence(runs_, tick);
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

  RunPair runs_;
  const Recording& a_;
  const Recording& b_;
};

}  // namespace

std::unique_ptr<CauseSearch> replayed_causes(WorldRun& a, WorldRun& b, const BodyFilter& filter) {
  return std::make_unique<ReplayedCauses>(a, b, filter);
}

}  // namespace rwd
