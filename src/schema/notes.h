// Generated from notes.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "snapshot/base/layout.h"

namespace rwd {

enum class ObjectKind : std::uint8_t { Body, Fixture, Joint, };

struct BodyName {
  std::uint32_t id{};
  std::string name{};
};

/// Part 0 is an object's word of user data, and the further parts are all its bytes, 8 in each.
/// A part with no row is 0.
struct UserDataRow {
  ObjectKind kind{};
  std::uint8_t kind_padding[1]{};
  std::uint16_t part{};
  std::uint32_t id{};
  std::uint64_t bits{};
};

/// In a keyframe, all of them. In a tick's input, the names and the user data that are new, and the
/// blob of the tick that it makes. Only a ring's recording has user data and blobs.
struct Notes {
  /// By id.
  std::vector<BodyName> names{};
  /// By kind, id and part.
  std::vector<UserDataRow> user_data{};
  std::vector<std::uint8_t> blob{};
};

template <>
inline constexpr std::string_view labels_of<ObjectKind>[] = {"body", "fixture", "joint", };

template <class Visit>
void for_each_member(const BodyName&, Visit&& visit) {
  visit(Member{"id", 4}, &BodyName::id);
  visit(Member{"name", 6}, &BodyName::name);
}

static_assert(sizeof(UserDataRow) == 16);
template <>
inline constexpr Field fields_of<UserDataRow>[] = {
  describe<ObjectKind>("kind", 0),
  describe<std::uint16_t>("part", 2),
  describe<std::uint32_t>("id", 4),
  describe<std::uint64_t>("bits", 8),
};

template <class Visit>
void for_each_member(const Notes&, Visit&& visit) {
  visit(Member{"names", 4}, &Notes::names);
  visit(Member{"user_data", 6}, &Notes::user_data);
  visit(Member{"blob", 8}, &Notes::blob);
}

}  // namespace rwd
