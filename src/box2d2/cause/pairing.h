#pragma once

#include "box2d2/state/edits.h"
#include "run/compare/body_pairing.h"

namespace rwd {

/// Pairs the fixtures and joints of two states too, by their bodies.
class Pairing : public BodyPairing {
 public:
  using BodyPairing::BodyPairing;

  /// Forgets all partners, for a side whose objects have been replaced.
  void start_anew();

  /// Pairs the objects that have no partner yet, and returns `b` under the common ids. That is only
  /// for comparing, since its rows may have changed their order.
  [[nodiscard]] State align(const State& a, const State& b, const SideNames& names);

  /// The common id of an object of b.
  [[nodiscard]] Id fixture(Id in_b) const { return common_id(fixtures_, in_b); }
  [[nodiscard]] Id joint(Id in_b) const { return common_id(joints_, in_b); }

 private:
  Partners fixtures_;
  Partners joints_;
};

/// The edits that made two aligned states from `before`, as far as they are compared. If whole
/// states have none, it falls back on Box2D's bookkeeping, which a body that came and went at once
/// changes.
[[nodiscard]] std::vector<Edit> edits_between(const State& a, const State& b, const State& before,
                                              const Pairing& pairing);

}  // namespace rwd
