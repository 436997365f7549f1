#include "file/stored_state.h"

#include "base/fail.h"
#include "box2d2/state/digest.h"
#include "box2d2/state/state_hash.h"
#include "box2d2/state/validate.h"
#include "file/notes.h"
#include "file/state_changes.h"
#include "run/digest.h"

#include "box2d3/state/seen.h"

namespace rwd {

std::uint64_t StoredState::digest(bool by_age) const {
  if (box2d3_ != nullptr) return digest_of(box2d3_->seen);
  std::vector<Pose> poses = poses_of(*box2d2_);
  return by_age ? digest_by_age(poses) : digest_of(poses);
}

std::uint64_t StoredState::hash() const {
  return box2d3_ != nullptr ? box2d3_->state_hash : hash_of(*box2d2_);
}

Census StoredState::census() const {
  return box2d3_ != nullptr ? census_of(box2d3_->seen) : census_of(*box2d2_);
}

Result<> StoredState::validate(std::uint32_t polygon_vertices) const {
  return box2d3_ != nullptr ? box2d3::validate(box2d3_->seen)
                            : rwd::validate(*box2d2_, polygon_vertices);
}

void StoredState::forget_the_gone(Notes& notes) const {
  if (box2d3_ == nullptr) return rwd::forget_the_gone(notes, *box2d2_);
  box2d3::forget_the_gone(notes, box2d3_->seen);
}

void StoredState::copy_to(Keyframe& keyframe) const {
  if (box2d3_ != nullptr) {
    keyframe.box2d3 = *box2d3_;
  } else {
    keyframe.state = *box2d2_;
  }
}

void StoredState::store_changes(const Keyframe& base, Keyframe& stored, StateDelta& scratch) const {
  stored.changes = StateChanges{.base_tick = base.tick};
  if (box2d3_ == nullptr)
    return store_state_changes(base.state, *box2d2_, scratch, *stored.changes);
  stored.box2d3 = {.state_hash = box2d3_->state_hash,
                   .from_base = patch_between(base.box2d3->seen, box2d3_->seen)};
}

Result<> load_changes(const Keyframe& stored, Keyframe& base) {
  if (!stored.box2d3 && !base.box2d3) return load_state_changes(*stored.changes, base.state);
  if (!stored.box2d3 || !base.box2d3 || !stored.box2d3->from_base)
    return fail(Reason::Damaged, "its changes are of another engine");
  base.box2d3->state_hash = stored.box2d3->state_hash;
  return apply_patch(*stored.box2d3->from_base, base.box2d3->seen);
}

}  // namespace rwd
