// Generated from snapshot.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "schema/basic.h"
#include "schema/box2d3.h"
#include "schema/scene.h"
#include "schema/state.h"
#include "base/layout.h"

namespace rwd {

struct StoredSnapshot {
  State state{};
  std::vector<std::uint8_t> blob{};
  /// One for each row of the state's table: the `pointer` of its user data, or the first bytes.
  std::vector<std::uint64_t> body_data{};
  std::vector<std::uint64_t> fixture_data{};
  std::vector<std::uint64_t> joint_data{};
  /// The whole user data of each row, if there is more to it than that.
  std::vector<std::uint8_t> body_bytes{};
  std::vector<std::uint8_t> fixture_bytes{};
  std::vector<std::uint8_t> joint_bytes{};
  BuildSettings build{};
  /// In place of `state`. Its rows have their user data.
  std::optional<box2d3::State> box2d3{};
};

template <class Visit>
void for_each_member(const StoredSnapshot&, Visit&& visit) {
  visit(Member{"state", 4}, &StoredSnapshot::state);
  visit(Member{"blob", 6}, &StoredSnapshot::blob);
  visit(Member{"body_data", 8}, &StoredSnapshot::body_data);
  visit(Member{"fixture_data", 10}, &StoredSnapshot::fixture_data);
  visit(Member{"joint_data", 12}, &StoredSnapshot::joint_data);
  visit(Member{"body_bytes", 14}, &StoredSnapshot::body_bytes);
  visit(Member{"fixture_bytes", 16}, &StoredSnapshot::fixture_bytes);
  visit(Member{"joint_bytes", 18}, &StoredSnapshot::joint_bytes);
  visit(Member{"build", 20}, &StoredSnapshot::build);
  visit(Member{"box2d3", 22}, &StoredSnapshot::box2d3);
}

}  // namespace rwd
