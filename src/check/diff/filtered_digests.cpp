#include "check/diff/filtered_digests.h"

#include "base/fail.h"
#include "base/text.h"

namespace rwd {

FilteredDigests::FilteredDigests(RunPair& runs, const BodyFilter& filter)
    : runs_(runs), unmatched_(filter.patterns()) {
  for (const std::string& pattern : filter.ignore)
    if (const std::optional<std::int64_t> id = parse_integer(pattern))
      ignored_ids_.push_back({static_cast<Id>(*id)});
}

Result<std::array<std::uint64_t, 2>> FilteredDigests::at(Tick tick) {
  RWD_LET(poses, runs_.poses_at(tick));
  note_matches(runs_.a);
  note_matches(runs_.b);
  RWD_TRY(check_ignored_ids(poses.pairing));
  has_compared_a_body_ = has_compared_a_body_ || !poses.sides[0].empty();
  return std::array{digest_of(poses.sides[0]), digest_of(poses.sides[1])};
}

/// An id that hid two different bodies could hide the desync that is being looked for.
Result<> FilteredDigests::check_ignored_ids(const Pairing& pairing) {
  const auto has = [](const Player& side, Id id) {
    return side.simulation().world().ids().bodies.find(id) != nullptr;
  };
  for (auto& [id, in_a, in_both, only_in_b] : ignored_ids_) {
    in_a = in_a || has(runs_.a, id);
    if (has(runs_.b, id)) {
      const Id common = pairing.body(id);
      in_both = in_both || (common == id && !only_in_b);
      only_in_b = only_in_b || common != Pairing::shown_id(common);
    }
    if (in_a && only_in_b && !in_both) {
      return fail(Reason::Usage,
                  "--ignore {}: by tick {}, that id has meant one body in a and another in b. Give "
                  "a name instead.",
                  id, runs_.a.tick());
    }
  }
  return {};
}

void FilteredDigests::note_matches(const Player& player) {
  constexpr std::size_t most_names = 1000;
  for (const Pose& pose : player.simulation().world().poses()) {
    if (unmatched_.empty()) return;
    const std::string_view name = player.name_of(pose.id);
    if (!name.empty() && names_.size() < most_names) names_.emplace(name);
    std::erase_if(unmatched_, [&](const std::string& pattern) {
      return matches_name(pattern, name) || matches_id(pattern, pose.id);
    });
  }
}

Result<> FilteredDigests::check_filter(bool have_agreed, const Progress& progress) {
  for (Player* side : {&runs_.a, &runs_.b}) {
    const Tick last = side->recording().last_tick();
    while (!unmatched_.empty() && side->tick() < last &&
           runs_.reach(*side, side->recording().tick_after(side->tick()))) {
      note_matches(*side);
      RWD_TRY(progress(side->tick(), last));
    }
  }
  if (!unmatched_.empty()) {
    const std::vector<std::string_view> names(names_.begin(), names_.end());
    return fail(Reason::Usage, "neither side has a body {} from tick {} on{}", quote(unmatched_[0]),
                runs_.first_tick(),
                names.empty() ? ", and no body has a name." : suggestion(unmatched_[0], names));
  }
  if (have_agreed && !has_compared_a_body_)
    return fail(Reason::Usage, "--only and --ignore leave no body to compare.");
  return {};
}

}  // namespace rwd
