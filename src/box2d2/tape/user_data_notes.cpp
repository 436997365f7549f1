#include "box2d2/tape/user_data_notes.h"

#include <array>
#include <cstring>

namespace rwd {
namespace {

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
      bits = noted_bits(notes, kind, identity.id, part++);
    if constexpr (user_data::exceeds_word<UserData<T>>())
      std::memcpy(static_cast<void*>(&identity.data), &parts[1], sizeof identity.data);
    user_data::set_word(identity.data, parts[0]);
  }
}

}  // namespace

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
