// Generated from notes.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/layout.h"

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

struct BlobRun {
  std::uint32_t offset{};
  std::uint32_t size{};
};

/// Turns one blob into another. First bytes are inserted or removed at `resized_at`, to give it
/// `size`. Then the runs are filled from `bytes`.
struct BlobChanges {
  std::uint32_t size{};
  std::uint32_t resized_at{};
  std::vector<BlobRun> runs{};
  std::vector<std::uint8_t> bytes{};
};

/// In a keyframe, all of them. In a tick's input, the names and the user data that are new, and the
/// blob of the tick that it makes. Only a ring's recording has user data and blobs.
struct Notes {
  /// By id.
  std::vector<BodyName> names{};
  /// By kind, id and part.
  std::vector<UserDataRow> user_data{};
  std::vector<std::uint8_t> blob{};
  /// In place of `blob`: how it differs from that of the tick before, or of a keyframe's base.
  std::optional<BlobChanges> blob_changes{};
};

template <>
inline constexpr std::string_view labels_of<ObjectKind>[] = {"body", "fixture", "joint", };

static_assert(sizeof(UserDataRow) == 16);
template <>
inline constexpr Field fields_of<UserDataRow>[] = {
  describe<ObjectKind>("kind", 0),
  describe<std::uint16_t>("part", 2),
  describe<std::uint32_t>("id", 4),
  describe<std::uint64_t>("bits", 8),
};

static_assert(sizeof(BlobRun) == 8);
template <>
inline constexpr Field fields_of<BlobRun>[] = {
  describe<std::uint32_t>("offset", 0),
  describe<std::uint32_t>("size", 4),
};

template <class Visit>
void for_each_member(const BodyName&, Visit&& visit) {
  visit(Member{"id", 4}, &BodyName::id);
  visit(Member{"name", 6}, &BodyName::name);
}

template <class Visit>
void for_each_member(const BlobChanges&, Visit&& visit) {
  visit(Member{"size", 4}, &BlobChanges::size);
  visit(Member{"resized_at", 6}, &BlobChanges::resized_at);
  visit(Member{"runs", 8}, &BlobChanges::runs);
  visit(Member{"bytes", 10}, &BlobChanges::bytes);
}

template <class Visit>
void for_each_member(const Notes&, Visit&& visit) {
  visit(Member{"names", 4}, &Notes::names);
  visit(Member{"user_data", 6}, &Notes::user_data);
  visit(Member{"blob", 8}, &Notes::blob);
  visit(Member{"blob_changes", 10}, &Notes::blob_changes);
}

}  // namespace rwd
