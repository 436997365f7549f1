#include "file/notes.h"

#include <iterator>
#include <tuple>

#include "base/fail.h"
#include "file/blob.h"

namespace rwd {
namespace {

using RowKey = std::tuple<ObjectKind, Id, std::uint16_t>;

RowKey key_of_row(const UserDataRow& row) { return {row.kind, row.id, row.part}; }

/// Where both have a key, the newer row counts.
template <class T>
void merge_rows(std::vector<T>& rows, const std::vector<T>& newer, auto key) {
  if (newer.empty()) return;
  std::vector<T> merged;
  merged.reserve(rows.size() + newer.size());
  std::ranges::set_union(newer, rows, std::back_inserter(merged), {}, key, key);
  rows = std::move(merged);
}

}  // namespace

Result<> check_notes(const std::optional<Notes>& notes) {
  const auto rise = [](const auto& rows, auto key) {
    return std::ranges::adjacent_find(rows, std::greater_equal(), key) == rows.end();
  };
  if (!notes || (rise(notes->names, &BodyName::id) && rise(notes->user_data, key_of_row)))
    return {};
  return fail(Reason::Damaged, "names or user data are out of order");
}

Notes notes_added_since(const Notes& earlier, const Notes& notes) {
  Notes news;
  note_blob(as_bytes(earlier.blob), as_bytes(notes.blob), news);
  const auto whole_name = [](const BodyName& row) { return std::tie(row.id, row.name); };
  const auto whole_data = [](const UserDataRow& row) {
    return std::pair(key_of_row(row), row.bits);
  };
  std::ranges::set_difference(notes.names, earlier.names, std::back_inserter(news.names), {},
                              whole_name, whole_name);
  std::ranges::set_difference(notes.user_data, earlier.user_data,
                              std::back_inserter(news.user_data), {}, whole_data, whole_data);
  return news;
}

void merge_notes(Notes& notes, const Notes& news) {
  merge_rows(notes.names, news.names, &BodyName::id);
  merge_rows(notes.user_data, news.user_data, key_of_row);
}

void forget_the_gone(Notes& notes, const State& living) {
  const auto in = [](const auto& rows) {
    return [&](Id id) { return find_id(rows, id) != nullptr; };
  };
  forget_the_gone(notes, in(living.bodies), in(living.fixtures), in(living.joints));
}

std::string_view noted_name(const Notes& notes, Id body) {
  const BodyName* found = find_id(notes.names, body);
  return found != nullptr ? found->name : std::string_view();
}

std::uint64_t noted_bits(const Notes& notes, ObjectKind kind, Id id, std::uint16_t part) {
  const RowKey key{kind, id, part};
  const auto found = std::ranges::lower_bound(notes.user_data, key, {}, key_of_row);
  return found != notes.user_data.end() && key_of_row(*found) == key ? found->bits : 0;
}

}  // namespace rwd
