#include "check/view/viewed_run.h"

#include "base/fail.h"

namespace rwd {

Result<> ViewedRun::add(Tick tick, Drawing& drawing, const ViewedRun* leader) {
  frame_ = nullptr;
  if (!run_.ticks().has(tick)) return {};
  const bool is_keyframe = run_.ticks().keyframe_before(tick) == tick;
  if (is_keyframe) keyframes_.push_back(tick);
  if (!is_lost_ || is_keyframe) {
    const Result<const Frame*> reached = reach(tick, is_keyframe);
    if (!reached && !is_verdict(reached.error().reason)) return reached.error();
    is_lost_ = !reached;
    if (reached) frame_ = *reached;
  }
  const int scene = switches_;
  if (tick < run_.ticks().last_tick()) {
    RWD_LET(inputs, run_.inputs_from(tick));
    if (inputs.has_any) inputs_.push_back(tick);
    rate_.add_tick(inputs.seconds);
    for (const NamedEvent& named : inputs.commands)
      if (named.event.command.kind == CommandKind::SwitchPreset) ++switches_;
  }
  if (frame_ == nullptr) return {};
  if (frames_.empty()) scenario_hz_ = frame_->figures.ticks_per_second;
  lacks_contacts_ = lacks_contacts_ || !frame_->figures.contacts;
  RWD_LET(hashes, run_.at(tick));
  const std::uint64_t digest = hashes.digest_by_age.value_or(hashes.digest);
  Json& drawn = frames_.emplace_back(drawing.draw(*frame_, digest, ids_beside(leader)));
  size_ += drawn.add("scene", scene).text().size();
  return {};
}

Result<const Frame*> ViewedRun::reach(Tick tick, bool is_keyframe) {
  Result<const Frame*> frame = run_.frame(tick, Detail::Figures);
  if (frame) return frame;
  if (!gap_) gap_ = frame.error();
  // After a step that has failed, the run restores the keyframe.
  return is_keyframe ? run_.frame(tick, Detail::Figures) : frame;
}

Json ViewedRun::json(const std::string& name) const {
  return Json::object({{"name", name},
                       {"last_tick", run_.ticks().last_tick()},
                       {"keyframes", Json::array_of(keyframes_, Json::tight)},
                       {"inputs", Json::array_of(inputs_, Json::tight)},
                       {"frames", Json::array(frames_, Json::one_a_line)}});
}

/// The page pairs bodies by id, so it gets the leader's ids for the bodies that have partners
/// there.
std::vector<Id> ViewedRun::ids_beside(const ViewedRun* leader) {
  std::vector<Id> ids;
  if (leader == nullptr || leader->frame_ == nullptr) return ids;
  const Frame& led = *leader->frame_;
  const SideNames names{led.names, frame_->names};
  if (!pairing_ || pairing_->keeps_ids()) pairing_.emplace(leader->run_, run_, names, filter_);
  if (pairing_->keeps_ids()) return ids;
  pairing_->pair({led.poses, frame_->poses}, names);
  for (const Pose& pose : frame_->poses) {
    const Id common = pairing_->body(pose.id);
    const bool keeps_own =
        common != BodyPairing::shown_id(common) && find_id(led.poses, pose.id) == nullptr;
    ids.push_back(keeps_own ? pose.id : common);
  }
  return ids;
}

}  // namespace rwd
