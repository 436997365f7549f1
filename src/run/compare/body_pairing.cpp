#include "run/compare/body_pairing.h"

#include <utility>

namespace rwd {
namespace {

/// Marks the common id of an object that only b has.
constexpr Id only_in_b = Id{1} << 31U;

}  // namespace

BodyPairing::BodyPairing(const WorldRun& a, const WorldRun& b, const SideNames& names,
                         const BodyFilter& filter)
    : filter_(filter.is_empty() ? nullptr : &filter) {
  const bool are_peers = a.about().is_ring && b.about().is_ring;
  keeps_ids_ = !is_filtered() && !are_peers && !(names[0].are_from_game && names[1].are_from_game);
  ids_agree_ = !are_peers || a.ticks().first_tick() == b.ticks().first_tick();
}

void BodyPairing::forget_bodies() {
  keeps_ids_ = ids_agree_ = false;
  is_fresh_ = true;
  bodies_ = {};
  left_out_.clear();
}

Id BodyPairing::shown_id(Id common) { return common & ~only_in_b; }

Id BodyPairing::common_id(const Partners& partners, Id in_b) const {
  if (keeps_ids_) return in_b;
  const auto found = partners.in_a.find(in_b);
  return found != partners.in_a.end() ? found->second : in_b | only_in_b;
}

void BodyPairing::pair(const SidePoses& poses, const SideNames& names) {
  if (keeps_ids_) return;
  const auto& [a, b] = poses;
  const auto name = [&](std::size_t side, const Pose& pose) { return names.at(side).of(pose.id); };
  if (is_filtered()) {
    bodies_.pair(a, b, name, ids_agree_);
    apply_filter(poses, names);
  } else if (std::exchange(is_fresh_, false)) {
    for (const auto& [in_a, in_b] : pair_by_age(a, b)) bodies_.in_a[in_b] = in_a;
  } else if (!std::ranges::all_of(
                 b, [&](const Pose& pose) { return bodies_.in_a.contains(pose.id); })) {
    // Of the bodies that are new, one side may have made an extra one before those that both have.
    bodies_.pair(a, b, name);
    bodies_.pair(a, b, [](std::size_t /*side*/, const Pose& /*pose*/) { return 0; });
  }
}

/// Partners have the same name, and an id in a pattern is the one that a report would give.
void BodyPairing::apply_filter(const SidePoses& poses, const SideNames& names) {
  const auto decide = [&](Id common, std::string_view name) {
    const auto matches = [&](const std::string& pattern) {
      return matches_name(pattern, name) || matches_id(pattern, shown_id(common));
    };
    if (!filter_->keeps(matches)) left_out_.insert(common);
  };
  for (const Pose& pose : poses[0]) decide(pose.id, names[0].of(pose.id));
  for (const Pose& pose : poses[1])
    if (!bodies_.in_a.contains(pose.id)) decide(body(pose.id), names[1].of(pose.id));
}

void BodyPairing::keep_compared(std::vector<Edit>& edits) const {
  std::erase_if(edits, [&](const Edit& edit) {
    if (edit.moving_bodies.empty()) return edit.difference.body && !compares(*edit.difference.body);
    return !std::ranges::all_of(edit.moving_bodies, [&](Id id) { return compares(id); });
  });
}

void BodyPairing::keep_compared(std::vector<Pose>& poses) const {
  std::erase_if(poses, [&](const Pose& pose) { return !compares(pose.id); });
}

void BodyPairing::keep_compared_under_common_ids(std::array<std::vector<Pose>, 2>& poses) const {
  for (Pose& pose : poses[1]) pose.id = body(pose.id);
  std::ranges::sort(poses[1], {}, &Pose::id);
  for (std::vector<Pose>& side : poses) keep_compared(side);
}

void BodyPairing::label(std::vector<Edit>& edits, const SideNames& names) const {
  for (Edit& edit : edits) {
    label(edit.difference, names);
    for (Id& body : edit.moving_bodies) body = shown_id(body);
  }
}

void BodyPairing::label(Difference& difference, const SideNames& names) const {
  if (difference.joint) difference.joint = shown_id(*difference.joint);
  if (!difference.body) return;
  const Id id = shown_id(*difference.body);
  const bool is_of_b = std::exchange(*difference.body, id) != id;
  for (const std::size_t side : {0, 1}) {
    if (!keeps_ids_ && is_of_b != (side == 1)) continue;
    if (difference.name.empty()) difference.name = names.at(side).of(id);
    if (const std::uint64_t word = names.at(side).user_data(id); word != 0 && !difference.user_data)
      difference.user_data = word;
  }
  if (!difference.name.empty()) difference.user_data.reset();
}

}  // namespace rwd
