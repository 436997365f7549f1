#pragma once

#include <memory>

#include "box2d2/live/foreground.h"
#include "box2d2/live/object_ids.h"
#include "rwd/result.h"

class b2World;

namespace rwd {

/// Makes the delta from a state to what a capture of the world would give, and builds only the rows
/// that differ. An id must mean the same object in both. It serves one state, and remembers how the
/// objects looked when they last had their rows there.
class ChangeFinder {
 public:
  ChangeFinder();
  ~ChangeFinder();

  enum class Fixtures : bool { MayDiffer, OnlyTheirProxies };

  /// Takes all else to be as in the state. Fails as `capture_joint` does.
  Result<> find(const Part& part, std::span<const FixturePlace> places, const b2World& world,
                const ObjectIds& ids, const State& state, StateDelta& delta,
                Fixtures old_fixtures = Fixtures::MayDiffer);

  /// For a delta that it has found and the state has not taken, or that the state has taken from
  /// elsewhere.
  void forget(const StateDelta& delta);
  void forget_all();

 private:
  class Search;
  struct Memory;

  std::unique_ptr<Memory> memory_;
};

}  // namespace rwd
