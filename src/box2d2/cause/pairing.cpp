#include "box2d2/cause/pairing.h"

#include "box2d2/state/renumber.h"

namespace rwd {
namespace {

/// Marks the common id of an object that only b has.
constexpr Id only_in_b = Id{1} << 31U;

enum Side : std::uint8_t { A, B };

/// Pairs the rows that are still single and have the same key.
template <class Row, class KeyOf>
void pair_rows(const std::vector<Row>& a, const std::vector<Row>& b, std::map<Id, Id>& partners,
               KeyOf key_of, bool uneven_by_id = false) {
  std::map<std::invoke_result_t<KeyOf, Side, Row>, std::array<std::vector<Id>, 2>> groups;
  std::set<Id> taken;
  for (const auto& [in_b, in_a] : partners) taken.insert(in_a);
  for (const Row& row : a)
    if (!taken.contains(row.id)) groups[key_of(A, row)][A].push_back(row.id);
  for (const Row& row : b)
    if (!partners.contains(row.id)) groups[key_of(B, row)][B].push_back(row.id);

  for (const auto& [key, group] : groups) {
    const auto& [in_a, in_b] = group;
    if (uneven_by_id && in_a.size() != in_b.size()) {
      for (const Id id : in_b)
        if (std::ranges::binary_search(in_a, id)) partners[id] = id;
    } else {
      for (std::size_t i = 0; i < std::min(in_a.size(), in_b.size()); ++i)
        partners[in_b[i]] = in_a[i];
    }
  }
}

bool any_matches(const std::vector<std::string>& patterns, std::string_view name, Id id) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return matches_name(pattern, name) || matches_id(pattern, id);
  });
}

}  // namespace

Pairing Pairing::by_age() {
  Pairing pairing;
  pairing.keeps_ids_ = false;
  return pairing;
}

Pairing Pairing::by_name(const BodyFilter& filter, bool ids_agree) {
  Pairing pairing = by_age();
  pairing.filter_ = &filter;
  pairing.ids_agree_ = ids_agree;
  return pairing;
}

void Pairing::start_anew() {
  *this = is_filtered() ? by_name(*filter_, /*ids_agree=*/false) : by_age();
}

Id Pairing::shown_id(Id common) { return common & ~only_in_b; }

Id Pairing::common_id(const Partners& partners, Id in_b) const {
  if (keeps_ids_) return in_b;
  const auto found = partners.find(in_b);
  return found != partners.end() ? found->second : in_b | only_in_b;
}

State Pairing::align(const State& a, const State& b, const std::array<BodyNames, 2>& names) {
  if (keeps_ids_) return b;
  pair_bodies(a, b, names);
  const auto common = [&](Side side, Id id) { return side == A ? id : body(id); };
  pair_rows(a.fixtures, b.fixtures, fixtures_,
            [&](Side side, const FixtureRow& row) { return common(side, row.body); });
  pair_rows(a.joints, b.joints, joints_, [&](Side side, const JointRow& row) {
    return std::tuple(common(side, row.body_a), common(side, row.body_b), row.type);
  });

  Renumbering ids;
  for (const BodyRow& row : b.bodies) ids.bodies.push_back(body(row.id));
  for (const FixtureRow& row : b.fixtures) ids.fixtures.push_back(fixture(row.id));
  for (const JointRow& row : b.joints) ids.joints.push_back(joint(row.id));
  ids.next_ids = a.world.next_ids;
  State aligned;
  ids.apply(b, aligned);
  return aligned;
}

void Pairing::pair_bodies(const State& a, const State& b, const std::array<BodyNames, 2>& names) {
  const auto name_of = [&](Side side, const BodyRow& row) { return names.at(side).of(row.id); };
  if (is_filtered()) {
    pair_rows(a.bodies, b.bodies, bodies_, name_of, ids_agree_);
    return apply_filter(a, b, names);
  }
  if (std::exchange(is_fresh_, false)) {
    for (const auto& [in_a, in_b] : pair_by_age(a.bodies, b.bodies)) bodies_[in_b] = in_a;
    return;
  }
  // Of the bodies that are new, one side may have made an extra one before those that both have.
  pair_rows(a.bodies, b.bodies, bodies_, name_of);
  pair_rows(a.bodies, b.bodies, bodies_, [](Side, const BodyRow&) { return 0; });
}

/// Partners have the same name, and an id in a pattern is the one that a report would give.
void Pairing::apply_filter(const State& a, const State& b, const std::array<BodyNames, 2>& names) {
  const auto decide = [&](Id common, std::string_view name) {
    const Id shown = shown_id(common);
    if (any_matches(filter_->ignore, name, shown) ||
        (!filter_->only.empty() && !any_matches(filter_->only, name, shown)))
      left_out_.insert(common);
  };
  for (const BodyRow& row : a.bodies) decide(row.id, names[A].of(row.id));
  for (const BodyRow& row : b.bodies)
    if (!bodies_.contains(row.id)) decide(body(row.id), names[B].of(row.id));
}

void Pairing::keep_compared(std::vector<Edit>& edits) const {
  std::erase_if(edits, [&](const Edit& edit) {
    if (edit.moving_bodies.empty()) return edit.difference.body && !compares(*edit.difference.body);
    return !std::ranges::all_of(edit.moving_bodies, [&](Id id) { return compares(id); });
  });
}

void Pairing::keep_compared(std::vector<Pose>& poses) const {
  std::erase_if(poses, [&](const Pose& pose) { return !compares(pose.id); });
}

void Pairing::label(Difference& difference, const std::array<BodyNames, 2>& names) const {
  if (difference.joint) difference.joint = shown_id(*difference.joint);
  if (!difference.body) return;
  const Id id = shown_id(*difference.body);
  const bool is_of_b = std::exchange(*difference.body, id) != id;
  for (const Side side : {A, B}) {
    if (!keeps_ids_ && is_of_b != (side == B)) continue;
    if (difference.name.empty()) difference.name = names.at(side).of(id);
    if (const std::uint64_t word = noted_word(names.at(side).notes, id);
        word != 0 && !difference.user_data)
      difference.user_data = word;
  }
  if (!difference.name.empty()) difference.user_data.reset();
}

std::vector<Edit> edits_between(const State& a, const State& b, const State& before,
                                const Pairing& pairing) {
  std::vector<Edit> edits = find_edits(a, b, before);
  pairing.keep_compared(edits);
  if (edits.empty() && !pairing.is_filtered()) {
    if (std::optional<Difference> row = first_differing_row(a, b))
      edits.push_back({*std::move(row)});
  }
  return edits;
}

}  // namespace rwd
