#include "box2d2/state/validate.h"

#include <algorithm>

#include "base/fail.h"
#include "base/id.h"
#include "base/limits.h"
#include "box2d2/state/non_finite.h"
#include "box2d2/state/tables.h"
#include "box2d2/state/validate_tree.h"

namespace rwd {
namespace {

Error invalid(std::string_view what, Id id, std::string_view problem) {
  return fail(Reason::Damaged, "invalid state: {} {} {}", what, id, problem);
}

template <class T>
Result<> check_ids(std::string_view what, const std::vector<T>& rows, Id next) {
  // Leaves room for every tick to create things without the ids wrapping around.
  if (next > INT32_MAX) return invalid(what, next, "is too large an id");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].id >= (i + 1 < rows.size() ? rows[i + 1].id : next)) {
      return invalid(what, rows[i].id, "is out of order");
    }
  }
  return {};
}

Result<> check_settings(const Settings& settings) {
  const auto within_range = [](int value, int low, int high) {
    return value >= low && value <= high;
  };
  if (settings.hz > 0 && within_range(settings.sub_steps, 1, limits::sub_steps) &&
      within_range(settings.velocity_iterations, 0, limits::iterations) &&
      within_range(settings.position_iterations, 0, limits::iterations) &&
      settings.body_cap <= limits::bodies) {
    return {};
  }
  return fail(Reason::Limit, "the state's hz, sub_steps, iterations or body_cap is out of range");
}

bool fits_shape(const FixtureRow& fixture, std::uint32_t polygon_vertices) {
  switch (fixture.shape) {
    case ShapeKind::Circle:
      return fixture.vertex_count == 0;
    case ShapeKind::Edge:
      return fixture.vertex_count == 4;
    case ShapeKind::Polygon:
      return fixture.vertex_count >= 3 && fixture.vertex_count <= polygon_vertices;
    case ShapeKind::Chain:
      return fixture.vertex_count >= 4;
    default:
      return false;
  }
}

Result<> check_fixtures(const State& state, std::uint32_t polygon_vertices) {
  std::span vertices = state.vertices;
  std::size_t proxies = 0;
  for (const FixtureRow& fixture : state.fixtures) {
    const BodyRow* body = find_id(state.bodies, fixture.body);
    if (body == nullptr) return invalid("fixture", fixture.id, "has no body");
    const auto owned = [&](const VertexRow& vertex) { return vertex.fixture == fixture.id; };
    if (!fits_shape(fixture, polygon_vertices) || fixture.vertex_count > vertices.size() ||
        !std::ranges::all_of(vertices.first(fixture.vertex_count), owned)) {
      return invalid("fixture", fixture.id, "has the wrong vertices");
    }
    vertices = vertices.subspan(fixture.vertex_count);
    if (body->enabled) proxies += child_count(fixture);
  }
  if (!vertices.empty()) return invalid("fixture", vertices[0].fixture, "has stray vertices");
  if (proxies == state.proxies.size()) return {};
  return fail(
      Reason::Damaged, "invalid state: {}",
      proxies > state.proxies.size() ? "a fixture lacks its proxy" : "a proxy has no fixture");
}

bool couples(const State& state, const JointRow& gear, Id child_id, Id base, Id driven) {
  const JointRow* child = find_id(state.joints, child_id);
  return child != nullptr && child_id < gear.id && child->body_a == base &&
         child->body_b == driven &&
         (child->type == JointKind::Revolute || child->type == JointKind::Prismatic);
}

Result<> check_joint(const State& state, const JointRow& joint) {
  if (find_id(state.bodies, joint.body_a) == nullptr ||
      find_id(state.bodies, joint.body_b) == nullptr) {
    return invalid("joint", joint.id, "lacks a body");
  }
  if (joint.type != JointKind::Gear) {
    if (joint.body_a == joint.body_b) return invalid("joint", joint.id, "joins a body to itself");
  } else if (!couples(state, joint, joint.gear.joint1, joint.gear.body_c, joint.body_a) ||
             !couples(state, joint, joint.gear.joint2, joint.gear.body_d, joint.body_b) ||
             !gear_is_sound(state, joint)) {
    return invalid("joint", joint.id, "is a gear that does not match its joints and bodies");
  }
  return {};
}

}  // namespace

bool gear_is_sound(const State& state, const JointRow& gear) {
  const BodyRow& a = *find_id(state.bodies, gear.body_a);
  const BodyRow& b = *find_id(state.bodies, gear.body_b);
  const bool a_moves = a.type != BodyType::Static;
  const bool b_moves = b.type != BodyType::Static;
  const bool solved = a.enabled && b.enabled && (a_moves || b_moves);
  return !solved || (a_moves && b_moves && find_id(state.bodies, gear.gear.body_c)->enabled &&
                     find_id(state.bodies, gear.gear.body_d)->enabled);
}

Result<> check_counts(const State& state) {
  const auto check = [](std::string_view what, const auto& rows, std::size_t limit) -> Result<> {
    if (rows.size() <= limit) return {};
    return fail(Reason::Limit, "{} count {} is over the limit of {}", what, rows.size(), limit);
  };
  RWD_TRY(check("body", state.bodies, limits::bodies));
  RWD_TRY(check("frozen body", state.parked, limits::bodies));
  RWD_TRY(check("fixture", state.fixtures, limits::fixtures));
  RWD_TRY(check("joint", state.joints, limits::joints));
  RWD_TRY(check("vertex", state.vertices, limits::vertices));
  // A proxy may be listed again and again, and a few bytes of a patch can ask for that. Each time
  // costs Box2D a query, and memory for the pairs that it finds.
  const std::size_t most_moves = limits::moves + limits::moves_a_proxy * state.proxies.size();
  if (state.moves.size() <= most_moves) return {};
  return fail(Reason::Limit, "{} moves of fixtures between two steps are over the limit of {}",
              state.moves.size(), most_moves);
}

Result<> validate(const State& state, std::uint32_t polygon_vertices) {
  RWD_TRY(validate_objects(state, polygon_vertices));
  return validate_tree(state);
}

Result<> validate_objects(const State& state, std::uint32_t polygon_vertices) {
  if (const std::optional<std::string> column = find_non_finite_column(state))
    return fail(Reason::Damaged, "invalid state: {} is not finite", *column);
  RWD_TRY(check_settings(state.settings));
  RWD_TRY(check_counts(state));
  const NextIds& next = state.world.next_ids;
  RWD_TRY(check_ids("body", state.bodies, next.body));
  RWD_TRY(check_ids("frozen body", state.parked, next.body));
  RWD_TRY(check_ids("fixture", state.fixtures, next.fixture));
  RWD_TRY(check_ids("joint", state.joints, next.joint));
  for (const ParkedRow& parked : state.parked) {
    const BodyRow* body = find_id(state.bodies, parked.id);
    if (body == nullptr || body->type != BodyType::Static) {
      return invalid("body", parked.id, "is frozen but not static");
    }
  }
  RWD_TRY(check_fixtures(state, polygon_vertices));
  for (const JointRow& joint : state.joints) RWD_TRY(check_joint(state, joint));
  return {};
}

}  // namespace rwd
