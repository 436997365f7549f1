#include "box2d3/state/differences.h"

#include <cmath>

#include <fmt/format.h>

#include "base/text.h"

namespace rwd::box2d3 {
namespace {

using Rank = Edit::Rank;

/// Reports leave out which of its rows an object has the field in.
std::string plain_name(std::string field) {
  for (const std::string_view row : {"body.", "sim.", "state.", "shape.", "joint."})
    if (field.starts_with(row)) return field.substr(row.size());
  return field;
}

std::string of_shape(std::size_t slot, std::string_view field) {
  return fmt::format("shapes[{}].{}", id_of(slot), field);
}

bool starts_with_any(std::string_view field, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](auto name) { return field.starts_with(name); });
}

/// Leaves, of what one call changes in a body, the field that it is meant to set.
void drop_side_effects(std::vector<Difference>& differences) {
  const auto drop_for = [&](std::string_view cause,
                            std::initializer_list<std::string_view> effects) {
    if (std::ranges::count(differences, cause, &Difference::field) == 0) return;
    std::erase_if(differences,
                  [&](const Difference& each) { return starts_with_any(each.field, effects); });
  };
  for (const char* cause : {"type", "enabled"})
    drop_for(cause, {"linear_velocity", "angular_velocity", "awake", "sleep_time"});
  drop_for("fixed_rotation", {"angular_velocity", "inertia"});
  drop_for("awake", {"sleep_time"});
}

template <class T>
std::vector<Difference> row_differences(T a, T b) {
  for (T* row : {&a, &b}) clear_fields<&Roles::is_label>(*row = without_hidden(*row));
  if (same_bits(a, b)) return {};
  if constexpr (requires { a.exists; }) {
    if (a.exists != b.exists) return {{"exists", {"a", a.exists}, {"b", b.exists}}};
  }
  std::vector<Difference> differences = leaf_differences(leaves_of<T>(), &a, &b);
  for (Difference& difference : differences) difference.field = plain_name(difference.field);
  // These are two objects, which have had one slot.
  if (const auto generation = std::ranges::find(differences, "generation", &Difference::field);
      generation != differences.end())
    return {*generation};
  drop_side_effects(differences);
  return differences;
}

/// Calls `take(slot, row, difference)`, with the row of a side that has the object.
template <class T>
void compare_slots(const std::vector<T>& a, const std::vector<T>& b, auto take) {
  const T blank{};
  for (std::size_t slot = 0; slot < std::max(a.size(), b.size()); ++slot) {
    const T& ours = slot < a.size() ? a[slot] : blank;
    const T& theirs = slot < b.size() ? b[slot] : blank;
    if (same_bits(ours, theirs)) continue;
    for (Difference& difference : row_differences(ours, theirs))
      take(slot, ours.exists ? ours : theirs, std::move(difference));
  }
}

Rank rank_in_body(std::string_view field) {
  if (starts_with_any(field, {"exists", "generation"})) return Rank::BodyExists;
  if (starts_with_any(field, {"position", "rotation"})) return Rank::Pose;
  if (starts_with_any(field, {"linear_velocity", "angular_velocity", "force", "torque"}))
    return Rank::Motion;
  if (starts_with_any(field, {"enabled", "type"})) return Rank::PartExists;
  if (starts_with_any(field, {"mass", "inertia", "local_center"})) return Rank::Mass;
  return starts_with_any(field, {"awake", "sleep_time"}) ? Rank::Sleep : Rank::Property;
}

Rank rank_in_part(std::string_view field) {
  return field == "exists" || field == "generation" ? Rank::PartExists : Rank::Property;
}

/// Names a row of an array from the object that it belongs to.
void locate(const Image& image, Place place, std::size_t index, Difference& difference) {
  const auto of_body = [&](int slot) { difference.body = id_of(slot); };
  const auto in_shape = [&](int slot, const std::string& part) {
    const auto shape = image.row<Shape>({RWD3_SHAPES}, slot);
    if (shape.slot != no_slot) of_body(shape.body_slot);
    difference.field = of_shape(slot, part + difference.field);
  };
  switch (place.kind) {
    case RWD3_WORLD:
      return;
    case RWD3_BODIES:
      return of_body(static_cast<int>(index));
    case RWD3_BODY_SIMS:
      return of_body(image.row<BodySim>(place, index).body);
    case RWD3_BODY_STATES:
      return of_body(image.row<BodySim>({RWD3_BODY_SIMS, awake_set}, index).body);
    case RWD3_SHAPES:
      return in_shape(static_cast<int>(index), "");
    case RWD3_JOINTS:
      difference.joint = id_of(index);
      return;
    case RWD3_JOINT_SIMS:
    case RWD3_COLOR_JOINT_SIMS:
      difference.joint = id_of(image.row<JointSim>(place, index).joint);
      return;
    case RWD3_CONTACT_SIMS:
    case RWD3_COLOR_CONTACT_SIMS: {
      const auto sim = image.row<ContactSim>(place, index);
      return in_shape(sim.shape_b, fmt::format("contact_with[{}].", id_of(sim.shape_a)));
    }
    default:
      difference.field.insert(
          0, fmt::format("{}[{}][{}].", type_of(place.kind).name, place.owner, index));
  }
}

std::optional<Difference> difference_in(const Image& a, const Image& b, Place place) {
  if (same_rows(a.bytes(place), b.bytes(place))) return std::nullopt;
  const RowType& type = type_of(place.kind);
  if (a.count(place) != b.count(place)) {
    return Difference{fmt::format("{}[{}].count", type.name, place.owner),
                      {"a", a.count(place)},
                      {"b", b.count(place)}};
  }
  for (std::size_t i = 0, count = a.count(place), size = a.row_size(place.kind); i < count; ++i) {
    const std::byte* ours = a.held(place, i);
    const std::byte* theirs = b.held(place, i);
    if (std::memcmp(ours, theirs, size) == 0 || a.are_alike(place.kind, ours, theirs)) continue;
    std::array<AnyRow, 2> rows;
    a.read_comparable(place.kind, ours, rows[0].data());
    b.read_comparable(place.kind, theirs, rows[1].data());
    Difference difference = leaf_differences(type.leaves, rows[0].data(), rows[1].data()).at(0);
    locate(a, place, i, difference);
    return difference;
  }
  return std::nullopt;
}

std::optional<Difference> first_differing_row(const Image& a, const Image& b) {
  for (std::size_t each = 0; each < kind_count; ++each) {
    const auto kind = static_cast<Kind>(each);
    for (std::uint32_t owner = 0; owner < std::max(a.owner_count(kind), b.owner_count(kind));
         ++owner)
      if (std::optional<Difference> found = difference_in(a, b, {kind, owner})) return found;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Edit> edits_between(const Seen& a, const Seen& b) {
  std::vector<Edit> edits;
  const auto add = [&](Difference difference, Rank rank, std::initializer_list<int> bodies) {
    Edit& edit = edits.emplace_back(Edit{std::move(difference), rank});
    for (const int slot : bodies) {
      const auto moves_in = [&](const Seen& side) {
        return slot < std::ssize(side.bodies) && side.bodies[slot].body.type != BodyType::Static;
      };
      if (moves_in(a) || moves_in(b)) edit.moving_bodies.push_back(id_of(slot));
    }
  };
  for (Difference& difference : row_differences(a.world, b.world))
    add(std::move(difference), Rank::Property, {});
  compare_slots(a.bodies, b.bodies, [&](std::size_t slot, const SeenBody&, Difference difference) {
    difference.body = id_of(slot);
    const Rank rank = rank_in_body(difference.field);
    add(std::move(difference), rank, {static_cast<int>(slot)});
  });
  compare_slots(a.shapes, b.shapes,
                [&](std::size_t slot, const SeenShape& seen, Difference difference) {
                  const Rank rank = rank_in_part(difference.field);
                  difference.field = of_shape(slot, difference.field);
                  if (!seen.exists) return add(std::move(difference), rank, {});
                  difference.body = id_of(seen.shape.body_slot);
                  add(std::move(difference), rank, {seen.shape.body_slot});
                });
  compare_slots(a.joints, b.joints,
                [&](std::size_t slot, const SeenJoint& seen, Difference difference) {
                  const Rank rank = rank_in_part(difference.field);
                  difference.joint = id_of(slot);
                  if (!seen.exists) return add(std::move(difference), rank, {});
                  add(std::move(difference), rank, {seen.sim.body_slot_a, seen.sim.body_slot_b});
                });
  std::ranges::stable_sort(edits, {}, &Edit::rank);
  return edits;
}

std::optional<std::pair<FieldName, float>> find_non_finite(const Patch& patch, const Seen& seen) {
  const std::array tables{leaves_of<World>(), leaves_of<SeenBody>(), leaves_of<SeenShape>(),
                          leaves_of<SeenJoint>()};
  for (const auto [table, word, slot, bits] : patch.writes) {
    const auto value = std::bit_cast<float>(bits);
    if (std::isfinite(value)) continue;
    const std::span<const Leaf> leaves = tables.at(table);
    const auto leaf =
        std::ranges::find(leaves, 4U * word, [](const Leaf& each) { return each.field.offset; });
    if (leaf == leaves.end() || leaf->field.type != FieldType::Float) continue;
    const std::string field = plain_name(leaf->path);
    const std::array<FieldName, 4> places{
        {{field}, {field, id_of(slot)}, {of_shape(slot, field)}, {field, {}, id_of(slot)}}};
    FieldName place = places.at(table);
    if (place.field != field) place.body = id_of(seen.shapes[slot].shape.body_slot);
    const bool is_limit = place.joint || field.ends_with("threshold") || field.starts_with("max_");
    if (std::isnan(value) || !is_limit) return std::pair(place, value);
  }
  return std::nullopt;
}

std::optional<Difference> label_difference(const Image& a, const Image& b, bool with_user_data) {
  const auto differ = [](const std::string& field, Id body, const auto& ours, const auto& theirs) {
    return Difference{.field = field, .a = {"a", ours}, .b = {"b", theirs}, .body = body};
  };
  for (std::size_t slot = 0; slot < a.count({RWD3_BODIES}); ++slot) {
    const SeenBody ours{a.row<Body>({RWD3_BODIES}, slot)};
    const SeenBody theirs{b.row<Body>({RWD3_BODIES}, slot)};
    if (name_of(ours) != name_of(theirs))
      return differ("name", id_of(slot), valid_utf8(name_of(ours)), valid_utf8(name_of(theirs)));
    if (with_user_data && ours.body.user_data != theirs.body.user_data)
      return differ("user_data", id_of(slot), ours.body.user_data, theirs.body.user_data);
  }
  for (std::size_t slot = 0; slot < a.count({RWD3_SHAPES}); ++slot) {
    const auto ours = a.row<Shape>({RWD3_SHAPES}, slot);
    const auto theirs = b.row<Shape>({RWD3_SHAPES}, slot);
    if (ours.color != theirs.color)
      return differ(of_shape(slot, "color"), id_of(ours.body_slot), ours.color, theirs.color);
    if (with_user_data && ours.user_data != theirs.user_data)
      return differ(of_shape(slot, "user_data"), id_of(ours.body_slot), ours.user_data,
                    theirs.user_data);
  }
  return std::nullopt;
}

std::optional<Difference> first_difference(const Image& a, const Image& b) {
  std::optional<Difference> difference = first_differing_row(a, b);
  if (!difference) return std::nullopt;
  const std::array sides{see(a), see(b)};
  if (std::vector<Edit> edits = edits_between(sides[0], sides[1]); !edits.empty())
    difference = std::move(edits[0].difference);
  for (const Seen& side : {std::cref(sides[1]), std::cref(sides[0])}) {
    const SeenBody* body = difference->body ? find_body(side, *difference->body) : nullptr;
    if (body == nullptr) continue;
    difference->user_data = body->body.user_data;
    difference->name = valid_utf8(name_of(*body));
  }
  return difference;
}

}  // namespace rwd::box2d3
