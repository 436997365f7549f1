// Generated from snapshot.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "schema/basic.h"
#include "schema/scene.h"
#include "schema/state.h"
#include "snapshot/base/layout.h"

namespace rwd {

struct StoredSnapshot {
  State state{};
  std::vector<std::uint8_t> blob{};
  /// One for each row of the state's table.
  std::vector<std::uint64_t> body_data{};
  std::vector<std::uint64_t> fixture_data{};
  std::vector<std::uint64_t> joint_data{};
};

template <class Visit>
void for_each_member(const StoredSnapshot&, Visit&& visit) {
  visit(Member{"state", 4}, &StoredSnapshot::state);
  visit(Member{"blob", 6}, &StoredSnapshot::blob);
  visit(Member{"body_data", 8}, &StoredSnapshot::body_data);
  visit(Member{"fixture_data", 10}, &StoredSnapshot::fixture_data);
  visit(Member{"joint_data", 12}, &StoredSnapshot::joint_data);
}

}  // namespace rwd
