#include "file/keyframe_changes.h"

#include "base/fail.h"
#include "file/blob.h"
#include "file/notes.h"

namespace rwd {

Keyframe changes_from(const Keyframe& base, Tick tick, StoredState state, const Notes& notes,
                      StateDelta& scratch) {
  Keyframe stored{.tick = tick};
  state.store_changes(base, stored, scratch);
  if (!is_empty(notes)) stored.notes = base.notes ? notes_added_since(*base.notes, notes) : notes;
  return stored;
}

Result<> make_whole(Keyframe& keyframe, Keyframe base) {
  if (base.changes || base.tick != keyframe.changes->base_tick)
    return fail(Reason::Damaged, "its changes do not fit the keyframe of tick {}", base.tick);
  RWD_TRY(load_changes(keyframe, base));
  if (base.notes) {
    RWD_TRY(check_notes(base.notes));
    RWD_TRY(check_notes(keyframe.notes));
    const Notes news = keyframe.notes.value_or(Notes());
    merge_notes(*base.notes, news);
    RWD_TRY(take_blob(base.notes->blob, news));
    StoredState(base).forget_the_gone(*base.notes);
    keyframe.notes = std::move(base.notes);
  }
  keyframe.state = std::move(base.state);
  keyframe.box2d3 = std::move(base.box2d3);
  keyframe.changes.reset();
  return {};
}

}  // namespace rwd
