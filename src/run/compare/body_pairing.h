#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <vector>

#include "run/compare/body_filter.h"
#include "run/difference.h"
#include "run/world_run.h"

namespace rwd {

using SideNames = std::array<BodyNames, 2>;
using SidePoses = std::array<std::span<const Pose>, 2>;

/// Which objects of one kind are partners.
class Partners {
 public:
  /// Pairs the rows that are still single and have the same `key_of(side, row)`, oldest with
  /// oldest. With `uneven_by_id`, those of a key that one side has more of are paired by id.
  template <class Rows, class KeyOf>
  void pair(const Rows& a, const Rows& b, KeyOf key_of, bool uneven_by_id = false) {
    std::map<decltype(key_of(0, a[0])), std::array<std::vector<Id>, 2>> groups;
    std::set<Id> taken;
    for (const auto& [of_b, of_a] : in_a) taken.insert(of_a);
    for (const auto& row : a)
      if (!taken.contains(row.id)) groups[key_of(0, row)][0].push_back(row.id);
    for (const auto& row : b)
      if (!in_a.contains(row.id)) groups[key_of(1, row)][1].push_back(row.id);
    for (const auto& [key, group] : groups) {
      const auto& [of_a, of_b] = group;
      if (uneven_by_id && of_a.size() != of_b.size()) {
        for (const Id id : of_b)
          if (std::ranges::binary_search(of_a, id)) in_a[id] = id;
      } else {
        for (std::size_t i = 0; i < std::min(of_a.size(), of_b.size()); ++i)
          in_a[of_b[i]] = of_a[i];
      }
    }
  }

  std::map<Id, Id> in_a;  ///< By the id in b.
};

/// Which body of run b stands for which of run a, and which bodies are compared at all.
///
/// Ids often mean the same in both runs. They do not for a peer that joined late, or once a body
/// that is ignored has taken an id. Then both sides are compared under *common ids*: those of a,
/// and for an object that only b has, one that a never uses.
class BodyPairing {
 public:
  /// Pairs by id.
  BodyPairing() = default;

  /// Under a filter, which must outlive it, namesakes are paired. Otherwise peers and games that
  /// name their bodies are paired by age, and all others by id.
  BodyPairing(const WorldRun& a, const WorldRun& b, const SideNames& names,
              const BodyFilter& filter);

  [[nodiscard]] bool keeps_ids() const { return keeps_ids_; }
  [[nodiscard]] bool is_filtered() const { return filter_ != nullptr; }

  /// Pairs the bodies that have no partner yet.
  void pair(const SidePoses& poses, const SideNames& names);

  /// The common id of a body of b.
  [[nodiscard]] Id body(Id in_b) const { return common_id(bodies_, in_b); }

  /// What a report calls the object with this common id: its id in a, or else in b.
  [[nodiscard]] static Id shown_id(Id common);

  [[nodiscard]] bool compares(Id common_body) const { return !left_out_.contains(common_body); }
  void keep_compared(std::vector<Edit>& edits) const;
  void keep_compared(std::vector<Pose>& poses) const;

  /// The same for both sides, of which b still has its own ids.
  void keep_compared_under_common_ids(std::array<std::vector<Pose>, 2>& poses) const;

  /// Readies a difference for a report: gives it ids that a side really has, and its body's name or
  /// else its user data.
  void label(Difference& difference, const SideNames& names) const;
  void label(std::vector<Edit>& edits, const SideNames& names) const;

 protected:
  [[nodiscard]] Id common_id(const Partners& partners, Id in_b) const;

  /// For a side whose bodies have all been replaced.
  void forget_bodies();

 private:
  void apply_filter(const SidePoses& poses, const SideNames& names);

  bool keeps_ids_ = true;
  bool ids_agree_ = false;  // Unless an ignored body has shifted them.
  bool is_fresh_ = true;
  const BodyFilter* filter_ = nullptr;
  Partners bodies_;
  std::set<Id> left_out_;
};

}  // namespace rwd
