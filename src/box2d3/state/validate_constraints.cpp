// Contacts and joints, and the islands that they make.

#include <numeric>
#include <set>

#include "box2d3/state/arrays.h"

namespace rwd::box2d3 {
namespace {

/// Box2D has a function for these pairs, and only in this order.
bool can_collide(ShapeKind a, ShapeKind b) {
  const bool is_solid =
      b == ShapeKind::Circle || b == ShapeKind::Capsule || b == ShapeKind::Polygon;
  if (a == ShapeKind::Segment || a == ShapeKind::ChainSegment) return is_solid;
  return is_solid && b <= a;
}

template <class T>
bool lists_its_edges(const Body& body, std::span<const T> rows, int key, int expected,
                     std::size_t& listed) {
  int previous = no_slot;
  int count = 0;
  for (; key != no_slot; ++count) {
    const T* row = Arrays::find(rows, key >> 1);
    if (row == nullptr) return false;
    const Edge& edge = (key & 1) == 0 ? row->edge_a : row->edge_b;
    if (edge.body != body.slot || edge.previous_key != previous) return false;
    previous = std::exchange(key, edge.next_key);
  }
  listed += count;
  return count == expected;
}

template <class Sim>
const Sim* sim_at(const Arrays& arrays, const Home& home, Kind of_sets, Kind of_colors) {
  if (home.color == no_slot) return arrays.find<Sim>(of_sets, home.set, home.index);
  return home.set == awake_set ? arrays.find<Sim>(of_colors, home.color, home.index) : nullptr;
}

/// The sets of its two bodies, the lower first.
std::pair<int, int> sets_of(const Arrays& arrays, const auto& row) {
  return std::minmax(
      {arrays.bodies[row.edge_a.body].links.set, arrays.bodies[row.edge_b.body].links.set});
}

/// As they are for a constraint that is solved with them.
bool are_in_set(std::pair<int, int> sets, int set) {
  return set >= awake_set && sets.second == set && (sets.first == set || sets.first == static_set);
}

bool is_sound(const ContactSim& sim, bool touches) {
  constexpr std::uint32_t only_within_a_step = 0xe'0000;
  const Simplex& simplex = sim.simplex;
  const int points = sim.manifold.point_count;
  return (sim.flags & only_within_a_step) == 0 && ((sim.flags & sim_is_touching) != 0) == touches &&
         (touches ? points == 1 || points == 2 : points == 0) && simplex.count <= 3 &&
         std::max({simplex.a1, simplex.a2, simplex.a3, simplex.b1, simplex.b2, simplex.b3}) < 8;
}

bool is_sound(const Arrays& arrays, const Contact& contact) {
  const Shape* a = Arrays::find(arrays.shapes, contact.shape_a);
  const Shape* b = Arrays::find(arrays.shapes, contact.shape_b);
  const Home& home = contact.home;
  const auto* sim = sim_at<ContactSim>(arrays, home, RWD3_CONTACT_SIMS, RWD3_COLOR_CONTACT_SIMS);
  const bool touches = (contact.flags & contact_is_touching) != 0;
  if (a == nullptr || b == nullptr || sim == nullptr || !can_collide(a->type, b->type) ||
      a->body_slot != contact.edge_a.body || b->body_slot != contact.edge_b.body ||
      a->body_slot == b->body_slot || sim->contact != contact.slot || sim->shape_a != a->slot ||
      sim->shape_b != b->slot || !is_sound(*sim, touches) ||
      (contact.member.island != no_slot) != touches)
    return false;
  const auto [lower, higher] = sets_of(arrays, contact);
  if (touches)
    return are_in_set({lower, higher}, home.set) &&
           (home.color != no_slot) == (home.set == awake_set);
  const bool is_awake = lower == awake_set || higher == awake_set;
  return home.color == no_slot && lower != disabled_set && higher >= awake_set &&
         home.set == (is_awake ? awake_set : disabled_set);
}

bool is_sound(const Arrays& arrays, const Joint& joint) {
  const Home& home = joint.home;
  const auto* sim = sim_at<JointSim>(arrays, home, RWD3_JOINT_SIMS, RWD3_COLOR_JOINT_SIMS);
  if (sim == nullptr || sim->joint != joint.slot || sim->type != joint.type ||
      joint.edge_a.body == joint.edge_b.body || sim->body_slot_a != joint.edge_a.body ||
      sim->body_slot_b != joint.edge_b.body || (home.color != no_slot) != (home.set == awake_set) ||
      (joint.member.island != no_slot) != (home.set >= awake_set))
    return false;
  const auto [lower, higher] = sets_of(arrays, joint);
  if (lower == disabled_set || higher == disabled_set) return home.set == disabled_set;
  if (higher == static_set) return home.set == static_set;
  const bool pulls_static =
      joint.type == JointKind::Mouse && arrays.bodies[joint.edge_b.body].links.set == static_set;
  return !pulls_static && are_in_set({lower, higher}, home.set);
}

const Membership& membership_of(const Body& body) { return body.links.member; }
const Membership& membership_of(const auto& row) { return row.member; }
int set_of(const Body& body) { return body.links.set; }
int set_of(const auto& row) { return row.home.set; }

template <class T>
bool lists_its_members(const Island& island, const List& list, std::span<const T> rows,
                       std::size_t& listed) {
  int previous = no_slot;
  int count = 0;
  for (int slot = list.first; slot != no_slot; ++count) {
    const T* row = Arrays::find(rows, slot);
    if (row == nullptr || set_of(*row) != island.set) return false;
    const Membership& member = membership_of(*row);
    if (member.island != island.slot || member.previous != previous) return false;
    previous = std::exchange(slot, member.next);
  }
  listed += count;
  return count == list.count && previous == list.last;
}

std::size_t count_members(const auto& rows) {
  return std::ranges::count_if(rows, [](const auto& row) {
    return row.slot != no_slot && membership_of(row).island != no_slot;
  });
}

/// Box2D does not clear these links when a row joins an island.
bool has_no_stray_links(const auto& row) {
  const Membership& member = membership_of(row);
  return member.island != no_slot || (member.previous == no_slot && member.next == no_slot);
}

/// For each island, the one that it will be merged into in the end. Empty if there is no end.
std::vector<int> roots_of(const Arrays& arrays) {
  std::vector<int> roots(arrays.islands.size(), no_slot);
  std::vector<int> way;
  for (const Island& start : arrays.islands) {
    if (start.slot == no_slot) continue;
    const Island* island = &start;
    for (way.clear(); roots[island->slot] == no_slot && island->parent != no_slot;) {
      way.push_back(island->slot);
      island = Arrays::find(arrays.islands, island->parent);
      if (island == nullptr || island->set != start.set || way.size() > roots.size()) return {};
    }
    if (roots[island->slot] == no_slot) roots[island->slot] = island->slot;
    for (const int slot : way) roots[slot] = roots[island->slot];
  }
  return roots;
}

/// Only a new joint between sleeping bodies leaves two islands waiting to be merged. With no joint
/// to wake and merge them, one could be destroyed while the other still names it.
bool are_waiting_islands_joined(const Arrays& arrays) {
  std::vector<int> groups(arrays.islands.size());
  std::iota(groups.begin(), groups.end(), 0);
  const auto group_of = [&](int island) -> int& {
    while (groups[island] != island) island = groups[island] = groups[groups[island]];
    return groups[island];
  };
  for (const Joint& joint : arrays.joints) {
    if (joint.slot == no_slot) continue;
    const int a = arrays.bodies[joint.edge_a.body].links.member.island;
    const int b = arrays.bodies[joint.edge_b.body].links.member.island;
    if (a != no_slot && b != no_slot) group_of(a) = group_of(b);
  }
  return std::ranges::all_of(arrays.islands, [&](const Island& island) {
    return island.slot == no_slot || island.parent == no_slot ||
           group_of(island.slot) == group_of(island.parent);
  });
}

}  // namespace

Result<> check_constraints(const Arrays& arrays) {
  std::size_t contact_edges = 0;
  std::size_t joint_edges = 0;
  RWD_TRY(require_of_each(
      arrays.bodies,
      [&](const Body& body) {
        const BodyLinks& links = body.links;
        return lists_its_edges(body, arrays.contacts, links.first_contact_key, links.contact_count,
                               contact_edges) &&
               lists_its_edges(body, arrays.joints, links.first_joint_key, links.joint_count,
                               joint_edges);
      },
      "a body's list of contacts or joints is broken"));
  const std::size_t contacts = count_used(arrays.contacts);
  const std::size_t joints = count_used(arrays.joints);
  RWD_TRY(require(
      contact_edges == 2 * contacts && joint_edges == 2 * joints &&
          arrays.total(RWD3_CONTACT_SIMS) + arrays.total(RWD3_COLOR_CONTACT_SIMS) == contacts &&
          arrays.total(RWD3_JOINT_SIMS) + arrays.total(RWD3_COLOR_JOINT_SIMS) == joints,
      "a contact or a joint belongs to no body"));
  std::set<std::pair<int, int>> pairs;
  RWD_TRY(require_of_each(
      arrays.contacts,
      [&](const Contact& contact) {
        return is_sound(arrays, contact) &&
               pairs.insert(std::minmax(contact.shape_a, contact.shape_b)).second;
      },
      "a contact does not fit its shapes or its solver set"));
  return require_of_each(
      arrays.joints, [&](const Joint& joint) { return is_sound(arrays, joint); },
      "a joint does not fit its bodies or its solver set");
}

Result<> check_islands(const Arrays& arrays) {
  std::array<std::size_t, 3> listed{};
  RWD_TRY(require_of_each(
      arrays.islands,
      [&](const Island& island) {
        const auto* sim = arrays.find<Slot>(RWD3_ISLAND_SIMS, island.set, island.index);
        return island.set >= awake_set && sim != nullptr && sim->index == island.slot &&
               island.bodies.count > 0 && island.removed_constraints >= 0 &&
               island.removed_constraints < INT32_MAX / 2 &&
               lists_its_members(island, island.bodies, arrays.bodies, listed[0]) &&
               lists_its_members(island, island.contacts, arrays.contacts, listed[1]) &&
               lists_its_members(island, island.joints, arrays.joints, listed[2]);
      },
      "an island's lists are broken"));
  const std::vector<int> roots = roots_of(arrays);
  const int to_split = arrays.image.rows<World>({RWD3_WORLD})[0].island_to_split;
  RWD_TRY(require(listed == std::array{count_members(arrays.bodies), count_members(arrays.contacts),
                                       count_members(arrays.joints)} &&
                      arrays.total(RWD3_ISLAND_SIMS) == count_used(arrays.islands) &&
                      roots.size() == arrays.islands.size() &&
                      (to_split == no_slot || Arrays::find(arrays.islands, to_split) != nullptr),
                  "the islands do not fit the world"));
  RWD_TRY(require_of_each(
      arrays.bodies,
      [](const Body& body) {
        return (body.links.member.island != no_slot) == (body.links.set >= awake_set) &&
               has_no_stray_links(body);
      },
      "a body lacks its island"));

  RWD_TRY(require(are_waiting_islands_joined(arrays),
                  "an island waits for one that it has no joint with"));

  // To split an island, Box2D follows its constraints with room for only its own bodies.
  const auto stays_within = [&](const auto& row) {
    if (row.member.island == no_slot) return has_no_stray_links(row);
    return std::ranges::all_of(std::array{row.edge_a.body, row.edge_b.body}, [&](int body) {
      const int island = arrays.bodies[body].links.member.island;
      return island == no_slot || roots[island] == roots[row.member.island];
    });
  };
  RWD_TRY(require_of_each(arrays.contacts, stays_within, "a contact leaves its island"));
  return require_of_each(arrays.joints, stays_within, "a joint leaves its island");
}

}  // namespace rwd::box2d3
