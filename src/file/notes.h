#pragma once

// Reading and keeping up the Notes of schemas/notes.fbs.

#include <algorithm>
#include <span>
#include <string_view>

#include "base/id.h"
#include "rwd/result.h"
#include "schema/notes.h"
#include "schema/state.h"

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
void forget_the_gone(Notes& notes, auto has_body, auto has_fixture, auto has_joint) {
  std::erase_if(notes.names, [&](const BodyName& name) { return !has_body(name.id); });
  std::erase_if(notes.user_data, [&](const UserDataRow& row) {
    if (row.kind == ObjectKind::Body) return !has_body(row.id);
    return row.kind == ObjectKind::Fixture ? !has_fixture(row.id) : !has_joint(row.id);
  });
}
void forget_the_gone(Notes& notes, const State& living);

/// Empty if it has none.
[[nodiscard]] std::string_view noted_name(const Notes& notes, Id body);

/// One part of an object's user data.
[[nodiscard]] std::uint64_t noted_bits(const Notes& notes, ObjectKind kind, Id id,
                                       std::uint16_t part);

}  // namespace rwd
