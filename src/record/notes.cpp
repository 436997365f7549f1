#include "record/notes.h"

#include <tuple>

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

template <class T>
void note_kind(ObjectKind kind, const std::vector<Identity<T>>& identities, const Notes& known,
               Notes& news) {
  for (const Identity<T>& identity : identities) {
    Parts<UserData<T>> parts{user_data::to_word(identity.data)};
    if constexpr (user_data::exceeds_word<UserData<T>>())
      std::memcpy(&parts[1], user_data::to_bytes(identity.data).data(), sizeof identity.data);
    for (std::uint16_t part = 0; const std::uint64_t bits : parts) {
      if (bits != noted_bits(known, {kind, identity.id, part}))
        news.user_data.push_back({.kind = kind, .part = part, .id = identity.id, .bits = bits});
      ++part;
    }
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

bool are_in_order(const Notes& notes) {
  const auto rise = [](const auto& rows, auto key) {
    return std::ranges::adjacent_find(rows, std::greater_equal(), key) == rows.end();
  };
  return rise(notes.names, &BodyName::id) && rise(notes.user_data, key_of_row);
}

void add_news(Notes& notes, const Notes& news) {
  merge_rows(notes.names, news.names, &BodyName::id);
  merge_rows(notes.user_data, news.user_data, key_of_row);
  notes.blob = news.blob;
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

void note_user_data(const Identities& identities, const Notes& known, Notes& news) {
  note_kind(ObjectKind::Body, identities.bodies, known, news);
  note_kind(ObjectKind::Fixture, identities.fixtures, known, news);
  note_kind(ObjectKind::Joint, identities.joints, known, news);
}

void give_user_data(const Notes& notes, Identities& identities) {
  give_kind(ObjectKind::Body, notes, identities.bodies);
  give_kind(ObjectKind::Fixture, notes, identities.fixtures);
  give_kind(ObjectKind::Joint, notes, identities.joints);
}

}  // namespace rwd
