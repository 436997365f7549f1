#pragma once

// Reading and keeping up the Notes of schemas/notes.fbs.

#include <string_view>

#include "rwd/result.h"
#include "schema/notes.h"
#include "box2d2/live/object_ids.h"
#include "box2d2/identity/identity.h"

namespace rwd {

[[nodiscard]] inline bool is_empty(const Notes& notes) {
  return notes.names.empty() && notes.user_data.empty() && notes.blob.empty() &&
         !notes.blob_changes;
}

/// Fails with `damaged` unless the rows are in the order that all else here relies on.
Result<> check_notes(const std::optional<Notes>& notes);

/// Makes the names and the user data of one tick those of the next. blob.h has the rest.
void merge_notes(Notes& notes, const Notes& news);

/// The opposite, with the blob.
[[nodiscard]] Notes notes_added_since(const Notes& earlier, const Notes& notes);

/// Drops what is noted of objects that are gone. This comes before the next tick's news, so that a
/// body still has its name in the tick that shows its removal.
void forget_the_gone(Notes& notes, const ObjectIds& living);
void forget_the_gone(Notes& notes, const State& living);

/// Empty if it has none.
[[nodiscard]] std::string_view noted_name(const Notes& notes, Id body);
[[nodiscard]] std::uint64_t noted_word(const Notes& notes, Id body);

/// Notes all user data. Parts that are 0 need a row only to replace what was noted before.
enum class Zeros : bool { LeftOut, Noted };
void note_user_data(const Identities& identities, Zeros zeros, Notes& news);

/// Notes that which has changed since where `undo` would take the identities.
void note_user_data(const Identities& identities, const IdentitiesDelta& undo, Notes& news);

/// The opposite.
void give_user_data(const Notes& notes, Identities& identities);

}  // namespace rwd
