#include "file/notes.h"

#include <tuple>

#include "file/blob.h"
#include "base/fail.h"

namespace rwd {
namespace {

using RowKey = std::tuple<ObjectKind, Id, std::uint16_t>;

RowKey key_of_row(const UserDataRow& row) { return {row.kind, row.id, row.part}; }

std::uint64_t noted_bits(const Notes& notes, const RowKey& key) {
  const auto found = std::ranges::lower_bound(notes.user_data, key, {}, key_of_row);
  return found != notes.user_data.end() && key_of_row(*found) == key ? found->bits : 0;
}

/// Where both have a key, the newer row counts.
template <class T>
void merge_rows(std::vector<T>& rows, const std::vector<T>& newer, auto key) {
  if (newer.empty()) return;
  std::vector<T> merged;
  merged.reserve(rows.size() + newer.size());
  std::ranges::set_union(newer, rows, std::back_inserter(merged), {}, key, key);
  rows = std::move(merged);
}

void keep_only(Notes& notes, auto has_body, auto has_fixture, auto has_joint) {
  std::erase_if(notes.names, [&](const BodyName& name) { return !has_body(name.id); });
  std::erase_if(notes.user_data, [&](const UserDataRow& row) {
    if (row.kind == ObjectKind::Body) return !has_body(row.id);
    return row.kind == ObjectKind::Fixture ? !has_fixture(row.id) : !has_joint(row.id);
  });
}

/// The word, and then the bytes if there is more to them.
template <class Data>
using Parts =
    std::array<std::uint64_t, 1 + (user_data::exceeds_word<Data>() ? (sizeof(Data) + 7) / 8 : 0)>;

template <class Data>
Parts<Data> parts_of(const Data& data) {
  Parts<Data> parts{user_data::to_word(data)};
  if constexpr (user_data::exceeds_word<Data>())
    std::memcpy(&parts[1], user_data::to_bytes(data).data(), sizeof data);
  return parts;
}

/// Leaves out the parts that are as in `old`, unless that is null.
template <class T>
void note_object(ObjectKind kind, const Identity<T>& object, const Parts<UserData<T>>* old,
                 Notes& news) {
  for (std::uint16_t part = 0; const std::uint64_t bits : parts_of(object.data)) {
    if (old == nullptr || bits != old->at(part))
      news.user_data.push_back({.kind = kind, .part = part, .id = object.id, .bits = bits});
    ++part;
  }
}

template <class T>
void note_kind(ObjectKind kind, const std::vector<Identity<T>>& now, Zeros zeros, Notes& news) {
  const Parts<UserData<T>> none{};
  for (const Identity<T>& object : now)
    note_object(kind, object, zeros == Zeros::Noted ? nullptr : &none, news);
}

template <class T>
void note_kind(ObjectKind kind, const std::vector<Identity<T>>& now,
               const TableDelta<Identity<T>>& undo, Notes& news) {
  const Identity<T>* old = undo.rows.data();
  for (const RowRun& run : undo.runs) {
    for (std::size_t i = 0; i < run.removed; ++i) {
      const auto before = run.in_place ? parts_of(old[i].data) : Parts<UserData<T>>();
      note_object(kind, now[run.row + i], &before, news);
    }
    old += run.inserted;
  }
}

template <class T>
void give_kind(ObjectKind kind, const Notes& notes, std::vector<Identity<T>>& identities) {
  for (Identity<T>& identity : identities) {
    Parts<UserData<T>> parts{};
    for (std::uint16_t part = 0; std::uint64_t& bits : parts)
      bits = noted_bits(notes, {kind, identity.id, part++});
    if constexpr (user_data::exceeds_word<UserData<T>>())
      std::memcpy(static_cast<void*>(&identity.data), &parts[1], sizeof identity.data);
    user_data::set_word(identity.data, parts[0]);
  }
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

void forget_the_gone(Notes& notes, const ObjectIds& living) {
  const auto in = [](const auto& objects) {
    return [&](Id id) { return objects.find(id) != nullptr; };
  };
  keep_only(notes, in(living.bodies), in(living.fixtures), in(living.joints));
}

void forget_the_gone(Notes& notes, const State& living) {
  const auto in = [](const auto& rows) {
    return [&](Id id) { return find_id(rows, id) != nullptr; };
  };
  keep_only(notes, in(living.bodies), in(living.fixtures), in(living.joints));
}

std::string_view noted_name(const Notes& notes, Id body) {
  const BodyName* found = find_id(notes.names, body);
  return found != nullptr ? found->name : std::string_view();
}

std::uint64_t noted_word(const Notes& notes, Id body) {
  return noted_bits(notes, {ObjectKind::Body, body, 0});
}

void note_user_data(const Identities& identities, Zeros zeros, Notes& news) {
  note_kind(ObjectKind::Body, identities.bodies, zeros, news);
  note_kind(ObjectKind::Fixture, identities.fixtures, zeros, news);
  note_kind(ObjectKind::Joint, identities.joints, zeros, news);
}

void note_user_data(const Identities& identities, const IdentitiesDelta& undo, Notes& news) {
  note_kind(ObjectKind::Body, identities.bodies, undo.of<Identity<b2Body>>(), news);
  note_kind(ObjectKind::Fixture, identities.fixtures, undo.of<Identity<b2Fixture>>(), news);
  note_kind(ObjectKind::Joint, identities.joints, undo.of<Identity<b2Joint>>(), news);
}

void give_user_data(const Notes& notes, Identities& identities) {
  give_kind(ObjectKind::Body, notes, identities.bodies);
  give_kind(ObjectKind::Fixture, notes, identities.fixtures);
  give_kind(ObjectKind::Joint, notes, identities.joints);
}

}  // namespace rwd
