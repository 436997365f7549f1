#include "box2d2/state/edits.h"

#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/hash.h"
#include "box2d2/state/fixture_pairs.h"

namespace rwd {
namespace {

using Rank = Edit::Rank;
using Names = std::initializer_list<std::string_view>;

/// The differences of two rows in the named fields, in the order of the names.
template <class T>
std::vector<Difference> differences_in(const T& a, const T& b, Names names) {
  std::vector<Difference> found;
  if (same_bits(a, b)) return found;
  const std::vector<Difference> all = leaf_differences(leaves_of<T>(), &a, &b);
  for (const std::string_view name : names) {
    std::ranges::copy_if(all, std::back_inserter(found), [&](const Difference& difference) {
      return difference.field == name || difference.field.starts_with(std::string(name) + '.');
    });
  }
  return found;
}

Difference only_in(bool a, std::string field = "exists") {
  return {std::move(field), {"a", a}, {"b", !a}};
}

/// Calls `visit(a, b)` for each id, with null for the side that lacks it.
template <class T, class Visit>
void for_each_id(const std::vector<T>& a, const std::vector<T>& b, Visit visit) {
  for (const T& row : a) visit(&row, find_id(b, row.id));
  for (const T& row : b) {
    if (find_id(a, row.id) == nullptr) visit(static_cast<const T*>(nullptr), &row);
  }
}

/// Whatever sets a body's mass also moves its centre, if only by rounding, and gives the centre the
/// velocity that the spinning body has there.
bool velocity_follows_center(const BodyRow& a, const BodyRow& b) {
  if (same_bits(a.center, b.center) || !same_bits(a.position, b.position)) return false;
  const Vec2 expected{a.linear_velocity.x - a.angular_velocity * (b.center.y - a.center.y),
                      a.linear_velocity.y + a.angular_velocity * (b.center.x - a.center.x)};
  const float rounding = 1e-5F * (1 + std::hypot(expected.x, expected.y));
  return std::hypot(b.linear_velocity.x - expected.x, b.linear_velocity.y - expected.y) <= rounding;
}

/// Each `compare_` notes the side effects of what it finds, so that bodies, which come last, are
/// not blamed for them.
class EditSearch {
 public:
  EditSearch(const State& a, const State& b, const State* before) : a_(a), b_(b), before_(before) {}

  std::vector<Edit> run(Id first_new_fixture) {
    compare_worlds();
    for_each_id(a_.joints, b_.joints, [&](auto* a, auto* b) { compare_joints(a, b); });
    const std::vector<FixturePair> fixtures = pair_fixtures(a_, b_, first_new_fixture);
    for (const FixturePair& pair : fixtures) compare_fixtures(pair);
    compare_contacts(fixtures);
    for_each_id(a_.bodies, b_.bodies, [&](auto* a, auto* b) { compare_bodies(a, b); });
    if (before_ != nullptr) compare_moves(fixtures);
    std::ranges::stable_sort(edits_, {}, &Edit::rank);
    return std::move(edits_);
  }

 private:
  [[nodiscard]] bool is_in_both(Id body) const {
    return find_id(a_.bodies, body) != nullptr && find_id(b_.bodies, body) != nullptr;
  }

  void add(Rank rank, Difference difference, std::initializer_list<Id> bodies = {}) {
    Edit& edit = edits_.emplace_back(Edit{std::move(difference), rank});
    for (const Id id : bodies) {
      const auto moves_in = [&](const State& state) {
        const BodyRow* body = find_id(state.bodies, id);
        return body != nullptr && body->type != BodyType::Static;
      };
      if (moves_in(a_) || moves_in(b_)) edit.moving_bodies.push_back(id);
    }
  }

  void add_to_fixture(Rank rank, Difference difference, const FixturePair& pair) {
    difference.rename({fmt::format("fixtures[{}].{}", pair.index, difference.field), pair.body});
    add(rank, std::move(difference), {pair.body});
  }

  void compare_worlds() {
    for (Difference& setting :
         leaf_differences(leaves_of<Settings>(), &a_.settings, &b_.settings)) {
      setting.field.insert(0, "settings.");
      add(Rank::Property, std::move(setting));
    }
    if (before_ == nullptr || !is_origin_shifted()) return;
    const auto witness = std::ranges::find_if(
        before_->bodies, [&](const BodyRow& body) { return is_in_both(body.id); });
    if (witness == before_->bodies.end()) return;
    origin_shifted_ = true;
    const auto origin_in = [&](const State& state) {
      const Vec2 to = find_id(state.bodies, witness->id)->position;
      return Vec2{witness->position.x - to.x, witness->position.y - to.y};
    };
    for (Difference& axis : differences_in(origin_in(a_), origin_in(b_), {"x", "y"})) {
      axis.field.insert(0, "world.origin.");
      add(Rank::Pose, std::move(axis));
    }
  }

  /// Only ShiftOrigin changes a leaf of the tree without marking it as moved.
  [[nodiscard]] bool is_origin_shifted() const {
    const auto stays = [](const NodeRow& node) { return node.height == 0 && !node.moved; };
    for (std::size_t i = 0; i < std::min(a_.nodes.size(), b_.nodes.size()); ++i) {
      if (stays(a_.nodes[i]) && stays(b_.nodes[i]) &&
          !same_bits(a_.nodes[i].bounds, b_.nodes[i].bounds))
        return true;
    }
    return false;
  }

  void compare_joints(const JointRow* a, const JointRow* b) {
    const State& state = a != nullptr ? a_ : b_;
    const JointRow& joint = a != nullptr ? *a : *b;
    const bool paired = a != nullptr && b != nullptr;
    std::vector<Difference> found =
        paired ? joint_differences(*a, *b) : std::vector{only_in(a != nullptr)};
    if (found.empty()) return;
    woken_.insert({joint.body_a, joint.body_b});
    // It came or went with its body.
    if (!is_in_both(joint.body_a) || !is_in_both(joint.body_b)) return;
    for (Difference& difference : found) {
      difference.rename(
          name_field(state, "joints", &joint - state.joints.data(), difference.field));
      add(paired ? Rank::Property : Rank::PartExists, std::move(difference),
          {joint.body_b, joint.body_a});
    }
  }

  [[nodiscard]] std::vector<Difference> joint_differences(const JointRow& a, JointRow b) const {
    std::vector<Difference> identity = differences_in(a, b, {"type", "body_a", "body_b"});
    if (!identity.empty()) return identity;
    if (origin_shifted_) {
      if (a.type == JointKind::Mouse) b.target = a.target;
      b.ground_anchor_a = a.ground_anchor_a;
      b.ground_anchor_b = a.ground_anchor_b;
    }
    return differences_in(
        a, b, {"enable_motor",      "motor_speed",  "max_force",       "max_torque",
               "enable_limit",      "length",       "lower_limit",     "upper_limit",
               "stiffness",         "damping",      "target",          "reference_angle",
               "correction_factor", "ratio",        "length_b",        "local_anchor_a",
               "local_anchor_b",    "local_x_axis", "ground_anchor_a", "ground_anchor_b",
               "collide_connected", "gear.joint1",  "gear.joint2"});
  }

  void compare_fixtures(const FixturePair& pair) {
    if (!is_in_both(pair.body)) return;
    const auto& [a, b] = pair.sides;
    if (!a || !b) {
      reweighed_.insert(pair.body);
      return add_to_fixture(Rank::PartExists, only_in(a.has_value()), pair);
    }
    std::vector<Difference> found = shape_differences(*a, *b);
    if (!found.empty() || !same_bits(a->row->density, b->row->density))
      reweighed_.insert(pair.body);
    if (a->row->sensor != b->row->sensor) woken_.insert(pair.body);
    std::ranges::move(
        differences_in(*a->row, *b->row,
                       {"sensor", "category_bits", "mask_bits", "group_index", "density",
                        "friction", "restitution", "restitution_threshold"}),
        std::back_inserter(found));
    if (!found.empty()) requeued_.insert(pair.body);
    for (Difference& difference : found)
      add_to_fixture(Rank::Property, std::move(difference), pair);
  }

  /// Only the first, since a shape is set as a whole.
  static std::vector<Difference> shape_differences(const WholeFixture& a, const WholeFixture& b) {
    std::vector<Difference> found =
        differences_in(*a.row, *b.row, {"shape", "vertex_count", "one_sided", "radius"});
    for (std::size_t i = 0; found.empty() && i < a.vertices.size(); ++i) {
      found = differences_in(a.vertices[i], b.vertices[i], {"point"});
      if (!found.empty()) found[0].field.insert(0, fmt::format("vertices[{}].", i));
    }
    if (found.empty()) found = differences_in(*a.row, *b.row, {"center"});
    if (!found.empty()) found.erase(found.begin() + 1, found.end());
    return found;
  }

  /// A contact is known by its two proxies, whose nodes may differ between the states.
  void compare_contacts(const std::vector<FixturePair>& fixtures) {
    if (same_rows(a_.contacts, b_.contacts)) return;
    using Proxy = std::pair<const FixturePair*, std::size_t>;
    std::map<std::pair<Proxy, Proxy>, std::array<const ContactRow*, 2>> contacts;
    for (std::size_t side = 0; const State* state : {&a_, &b_}) {
      std::vector<Proxy> by_node(state->nodes.size());
      for (const FixturePair& pair : fixtures) {
        const std::span proxies = pair.sides.at(side).value_or(WholeFixture()).proxies;
        for (std::size_t i = 0; i < proxies.size(); ++i) by_node[proxies[i].node] = {&pair, i};
      }
      for (const ContactRow& row : state->contacts)
        contacts[{by_node[row.node_a], by_node[row.node_b]}].at(side) = &row;
      ++side;
    }
    for (const auto& [proxies, sides] : contacts)
      compare_contact(sides[0], sides[1], proxies.first.first->body, proxies.second.first->body);
  }

  void compare_contact(const ContactRow* a, const ContactRow* b, Id body_a, Id body_b) {
    if (a == nullptr || b == nullptr) {
      // Box2D wakes both bodies when it destroys a contact that touches.
      if ((a != nullptr ? a : b)->point_count > 0) woken_.insert({body_a, body_b});
      return;
    }
    for (Difference& difference : differences_in(
             *a, *b,
             {"enabled", "friction", "restitution", "restitution_threshold", "tangent_speed"})) {
      difference.rename({"contact." + difference.field, body_b});
      add(Rank::Property, std::move(difference), {body_b, body_a});
    }
  }

  void compare_bodies(const BodyRow* a, const BodyRow* b) {
    if (a != nullptr && b != nullptr) {
      if (!same_bits(*a, *b)) compare_body_fields(*a, *b);
      return;
    }
    Difference difference = only_in(a != nullptr);
    const Id id = difference.body.emplace((a != nullptr ? a : b)->id);
    add(Rank::BodyExists, std::move(difference), {id});
  }

  void compare_body_fields(const BodyRow& a, const BodyRow& b) {
    const auto report = [&](Rank rank, Names names) {
      std::vector<Difference> found = differences_in(a, b, names);
      for (Difference& difference : found) {
        difference.body = a.id;
        add(rank, std::move(difference), {a.id});
      }
      return !found.empty();
    };
    if (report(Rank::Property, {"type", "enabled"})) requeued_.insert(a.id);
    report(Rank::Property, {"fixed_rotation", "bullet", "allow_sleep", "linear_damping",
                            "angular_damping", "gravity_scale"});
    if (!origin_shifted_ && report(Rank::Pose, {"position", "angle"})) requeued_.insert(a.id);
    // SetType resets the mass, the motion and the sleep.
    if (a.type != b.type) return;

    const bool same_rotation_lock = a.fixed_rotation == b.fixed_rotation;
    if (same_rotation_lock && !reweighed_.contains(a.id)) {
      report(Rank::Mass, {"mass_data.mass", "mass_data.local_center"});
      if (same_bits(a.mass_data.local_center, b.mass_data.local_center))
        report(Rank::Mass, {"mass_data.inertia"});
    }

    // SetAwake(false) clears the motion, where setting the motion would wake the body.
    const BodyRow* was = before_ != nullptr ? find_id(before_->bodies, a.id) : nullptr;
    if (was != nullptr && was->awake && report(Rank::Motion, {"awake"})) return;
    bool pushed = report(Rank::Motion, {"force", "torque"});
    if (!velocity_follows_center(a, b)) pushed |= report(Rank::Motion, {"linear_velocity"});
    if (same_rotation_lock) pushed |= report(Rank::Motion, {"angular_velocity"});

    const bool woken = pushed || woken_.contains(a.id) || a.allow_sleep != b.allow_sleep ||
                       a_.settings.sleeping != b_.settings.sleeping;
    if (!woken) report(Rank::Sleep, {a.awake != b.awake ? "awake" : "sleep_time"});
  }

  /// Two calls change no field, and only queue a fixture for the search for new contacts: Refilter,
  /// and SetEnabled off and on again, which also puts it into the tree anew.
  void compare_moves(const std::vector<FixturePair>& fixtures) {
    if (same_rows(a_.moves, b_.moves)) return;
    const auto queued_nodes = [](const State& state) {
      std::set<std::int32_t> nodes;
      for (const MoveRow& move : state.moves) nodes.insert(move.node);
      return nodes;
    };
    const std::set queued_a = queued_nodes(a_);
    const std::set queued_b = queued_nodes(b_);
    for (const FixturePair& pair : fixtures) {
      const auto& [a, b] = pair.sides;
      if (!a || !b || a->proxies.empty() || b->proxies.empty() || requeued_.contains(pair.body))
        continue;
      const std::int32_t node_a = a->proxies[0].node;
      const std::int32_t node_b = b->proxies[0].node;
      const bool in_a = queued_a.contains(node_a);
      if (in_a == queued_b.contains(node_b)) continue;
      const bool is_new_in_tree = in_a ? a_.nodes[node_a].moved : b_.nodes[node_b].moved;
      add_to_fixture(Rank::Property, only_in(in_a, is_new_in_tree ? "reinserted" : "refiltered"),
                     pair);
    }
  }

  const State& a_;
  const State& b_;
  const State* before_;
  std::vector<Edit> edits_;
  bool origin_shifted_ = false;
  // Bodies with an edit that also wakes them, computes their mass again, or queues their fixtures.
  std::set<Id> woken_;
  std::set<Id> reweighed_;
  std::set<Id> requeued_;
};

}  // namespace

std::vector<Edit> find_edits(const State& a, const State& b, const State& before) {
  return EditSearch(a, b, &before).run(before.world.next_ids.fixture);
}

std::vector<Edit> find_edits(const State& a, const State& b, std::optional<NextIds> when_equal) {
  const Id next = a.world.next_ids.fixture;
  const Id guess = next == b.world.next_ids.fixture ? next : 0;
  return EditSearch(a, b, nullptr).run(when_equal ? when_equal->fixture : guess);
}

}  // namespace rwd
