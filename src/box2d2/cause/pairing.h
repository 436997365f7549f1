#pragma once

#include <map>
#include <set>

#include "box2d2/replay/body_name.h"
#include "box2d2/state/edits.h"
#include "run/compare/body_filter.h"

namespace rwd {

/// What one side calls its bodies.
struct BodyNames {
  const std::optional<Scene>& scene;
  const Notes& notes;

  [[nodiscard]] std::string_view of(Id body) const { return body_name(scene, notes, body); }
};

/// Which object of run b stands for which of run a, and which bodies are compared at all.
///
/// Ids often mean the same in both runs. They do not for a peer that joined late, or once a body
/// that is ignored has taken an id. Then both sides are compared under *common ids*: those of a,
/// and for an object that only b has, one that a never uses.
class Pairing {
 public:
  [[nodiscard]] static Pairing by_id() { return {}; }

  /// The oldest with the oldest, and so on. Of those that come later, namesakes first.
  [[nodiscard]] static Pairing by_age();

  /// Namesakes are paired by age. If one side has more of them and `ids_agree`, they are paired by
  /// id. The filter must outlive the pairing.
  [[nodiscard]] static Pairing by_name(const BodyFilter& filter, bool ids_agree);

  [[nodiscard]] bool keeps_ids() const { return keeps_ids_; }
  [[nodiscard]] bool is_filtered() const { return filter_ != nullptr; }

  /// Forgets all partners, for a side whose objects have been replaced.
  void start_anew();

  /// Pairs the objects that have no partner yet, and returns `b` under the common ids. That is only
  /// for comparing, since its rows may have changed their order.
  [[nodiscard]] State align(const State& a, const State& b, const std::array<BodyNames, 2>& names);

  /// The common id of an object of b.
  [[nodiscard]] Id body(Id in_b) const { return common_id(bodies_, in_b); }
  [[nodiscard]] Id fixture(Id in_b) const { return common_id(fixtures_, in_b); }
  [[nodiscard]] Id joint(Id in_b) const { return common_id(joints_, in_b); }

  /// What a report calls the object with this common id: its id in a, or else in b.
  [[nodiscard]] static Id shown_id(Id common);

  [[nodiscard]] bool compares(Id common_body) const { return !left_out_.contains(common_body); }
  void keep_compared(std::vector<Edit>& edits) const;
  void keep_compared(std::vector<Pose>& poses) const;

  /// Readies a difference for a report: gives it ids that a side really has, and its body's name or
  /// else its user data.
  void label(Difference& difference, const std::array<BodyNames, 2>& names) const;

 private:
  using Partners = std::map<Id, Id>;  // From b to a.

  [[nodiscard]] Id common_id(const Partners& partners, Id in_b) const;
  void pair_bodies(const State& a, const State& b, const std::array<BodyNames, 2>& names);
  void apply_filter(const State& a, const State& b, const std::array<BodyNames, 2>& names);

  bool keeps_ids_ = true;
  bool ids_agree_ = false;
  bool is_fresh_ = true;
  const BodyFilter* filter_ = nullptr;
  Partners bodies_;
  Partners fixtures_;
  Partners joints_;
  std::set<Id> left_out_;
};

/// The edits that made two aligned states from `before`, as far as they are compared. If there are
/// none, it falls back on Box2D's bookkeeping, which a body that came and went at once changes.
[[nodiscard]] std::vector<Edit> edits_between(const State& a, const State& b, const State& before,
                                              const Pairing& pairing);

}  // namespace rwd
