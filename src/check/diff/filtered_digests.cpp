#include "check/diff/filtered_digests.h"

#include "base/fail.h"
#include "base/text.h"
#include "run/digest.h"

namespace rwd {

FilteredDigests::FilteredDigests(WorldRun& a, WorldRun& b, const BodyFilter& filter)
    : runs_{&a, &b}, filter_(filter), unmatched_(filter.patterns()) {
  for (const std::string& pattern : filter.ignore)
    if (const std::optional<std::int64_t> id = parse_integer(pattern))
      ignored_ids_.push_back({static_cast<Id>(*id)});
}

Result<std::array<std::uint64_t, 2>> FilteredDigests::at(Tick tick) {
  last_tick_ = tick;
  RWD_LET(a, runs_[0]->frame(tick, Detail::Poses));
  RWD_LET(b, runs_[1]->frame(tick, Detail::Poses));
  note_matches(*a);
  note_matches(*b);
  const SideNames names{a->names, b->names};
  BodyPairing pairing(*runs_[0], *runs_[1], names, filter_);
  pairing.pair({a->poses, b->poses}, names);
  RWD_TRY(check_ignored_ids(*a, *b, pairing));

  std::array poses{std::vector(a->poses.begin(), a->poses.end()),
                   std::vector(b->poses.begin(), b->poses.end())};
  pairing.keep_compared_under_common_ids(poses);
  has_compared_a_body_ = has_compared_a_body_ || !poses[0].empty();
  return std::array{digest_of(poses[0]), digest_of(poses[1])};
}

/// An id that hid two different bodies could hide the desync that is being looked for.
Result<> FilteredDigests::check_ignored_ids(const Frame& a, const Frame& b,
                                            const BodyPairing& pairing) {
  for (auto& [id, in_a, in_both, only_in_b] : ignored_ids_) {
    in_a = in_a || find_id(a.poses, id) != nullptr;
    if (find_id(b.poses, id) != nullptr) {
      const Id common = pairing.body(id);
      in_both = in_both || (common == id && !only_in_b);
      only_in_b = only_in_b || common != BodyPairing::shown_id(common);
    }
    if (in_a && only_in_b && !in_both) {
      return fail(Reason::Usage,
                  "--ignore {}: by tick {}, that id has meant one body in a and another in b. Give "
                  "a name instead.",
                  id, a.tick);
    }
  }
  return {};
}

void FilteredDigests::note_matches(const Frame& frame) {
  constexpr std::size_t most_names = 1000;
  for (const Pose& pose : frame.poses) {
    if (unmatched_.empty()) return;
    const std::string_view name = frame.names.of(pose.id);
    if (!name.empty() && names_.size() < most_names) names_.emplace(name);
    std::erase_if(unmatched_, [&](const std::string& pattern) {
      return matches_name(pattern, name) || matches_id(pattern, pose.id);
    });
  }
}

Result<> FilteredDigests::check_filter(bool have_agreed, const Progress& progress) {
  for (WorldRun* side : runs_) {
    const TickIndex& ticks = side->ticks();
    for (Tick tick = ticks.tick_after(last_tick_); !unmatched_.empty() && tick <= ticks.last_tick();
         tick = ticks.tick_after(tick)) {
      const Result<const Frame*> frame = side->frame(tick, Detail::Poses);
      if (!frame) break;
      note_matches(**frame);
      RWD_TRY(progress(tick, ticks.last_tick()));
    }
  }
  if (!unmatched_.empty()) {
    const std::vector<std::string_view> names(names_.begin(), names_.end());
    return fail(Reason::Usage, "neither side has a body {} from tick {} on{}", quote(unmatched_[0]),
                std::max(runs_[0]->ticks().first_tick(), runs_[1]->ticks().first_tick()),
                names.empty() ? ", and no body has a name." : suggestion(unmatched_[0], names));
  }
  if (have_agreed && !has_compared_a_body_)
    return fail(Reason::Usage, "--only and --ignore leave no body to compare.");
  return {};
}

}  // namespace rwd
