#pragma once

// Ids tell a world's history: one that has destroyed a body has a gap, and one that has loaded the
// same world has none. Two states can only be compared once their ids mean the same.

#include <vector>

#include "base/id.h"
#include "schema/state.h"

namespace rwd {

/// A new id for each row of one state.
class Renumbering {
 public:
  /// The ids that `capture` gives: from 0, oldest first, and the fixtures body by body.
  void set_to_list_order(const State& state);

  /// `to` becomes `from` with the new ids, and its rows in their order.
  void apply(const State& from, State& to) const;

  std::vector<Id> bodies;
  std::vector<Id> fixtures;
  std::vector<Id> joints;
  NextIds next_ids;

 private:
  void apply_to_fixtures(const State& from, State& to) const;
};

}  // namespace rwd
