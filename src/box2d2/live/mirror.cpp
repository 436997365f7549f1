#include "box2d2/live/mirror.h"

#include "base/fail.h"
#include "box2d2/live/access.h"
#include "box2d2/live/capture.h"
#include "box2d2/live/float_mode.h"
#include "box2d2/live/restore.h"

namespace rwd {
namespace {

const b2DynamicTree& tree_of(const b2World& world) {
  return access::m_tree(world.GetContactManager().m_broadPhase);
}

/// Box2D counts every leaf that it puts into the tree, be it a new one or one that has moved.
std::uint32_t insertions_of(const b2World& world) {
  return static_cast<std::uint32_t>(access::m_insertionCount(tree_of(world)));
}

}  // namespace

bool may_disturb_scenery(const State& state, const StateDelta& delta) {
  const auto spreads_nan = [](const BodyRow& body) { return !is_finite(pose_of(body, false)); };
  bool found = false;
  delta.of<BodyRow>().for_each_replaced([&](std::size_t row, const BodyRow& other) {
    found = found || spreads_nan(other) || spreads_nan(state.bodies[row]);
  });
  const std::vector<WorldRow>& other = delta.of<WorldRow>().rows;
  // Rounding downward, 0 - 0 is -0.
  return found || !state.world.step_complete || (!other.empty() && !other[0].step_complete) ||
         current_float_mode().rounding != Rounding::ToNearest;
}

Result<> Mirror::look_at_everything(const b2World& world, const ObjectIds& ids) {
  knows_scenery_ = false;  // Until the look has succeeded.
  const Result<> found = finder_.find_all(live_.places(), world, ids, state(), delta_);
  if (!found) finder_.forget(delta_);
  return found ? take_delta(world) : found;
}

Result<bool> Mirror::look_at_foreground(const b2World& world, const ObjectIds& ids, Since since) {
  if (!find_in_foreground(world, ids, since)) return false;
  RWD_TRY(take_delta(world));
  return true;
}

bool Mirror::has_same_foreground(const b2World& world, const ObjectIds& ids) {
  if (!find_in_foreground(world, ids, Since::FixedScenery)) return false;
  finder_.forget(delta_);
  return delta_.is_empty();
}

bool Mirror::find_in_foreground(const b2World& world, const ObjectIds& ids, Since since) {
  if (!knows_scenery_ || std::ssize(state().proxies) != world.GetProxyCount() ||
      std::ssize(state().nodes) != access::m_nodeCapacity(tree_of(world)))
    return false;
  // The search for new contacts clears the marks of the leaves that have moved.
  const ChangeFinder::Unchanged unchanged{.tree = is_tree_untouched(world) && state().moves.empty(),
                                          .fixtures = since == Since::ABareStep};
  if (!finder_.find_in(foreground(), unchanged, world, ids, state(), delta_) ||
      shows_changed_scenery(world, since)) {
    finder_.forget(delta_);
    return false;
  }
  return true;
}

bool Mirror::shows_changed_scenery(const b2World& world, Since since) const {
  return may_disturb_scenery(state(), delta_) ||
         (since == Since::FixedScenery &&
          (delta_.of<ProxyRow>().has_splices() || !are_insertions_explained(world)));
}

bool Mirror::is_tree_untouched(const b2World& world) const {
  return insertions_of(world) == insertions_ &&
         std::ssize(state().proxies) == world.GetProxyCount();
}

/// Each new proxy took an insertion, and so did each leaf of the foreground that has moved. If
/// there were more, one may have been that of a fixture which has replaced another.
bool Mirror::are_insertions_explained(const b2World& world) const {
  std::uint32_t count = 0;
  for (const RowRun& run : delta_.of<ProxyRow>().runs) count += run.in_place ? 0 : run.inserted;
  delta_.of<ProxyRow>().for_each_replaced([&](std::size_t row, const ProxyRow& proxy) {
    const auto bounds = std::bit_cast<Bounds>(tree_of(world).GetFatAABB(proxy.node));
    if (foreground_.has_proxy[row] && proxy.node == state().proxies[row].node &&
        !same_bits(bounds, state().nodes[proxy.node].bounds))
      ++count;
  });
  return count == insertions_of(world) - insertions_;
}

Result<> Mirror::take_delta(const b2World& world) {
  change_state(delta_);
  note_equal_to(world);
  if (trail != nullptr && !delta_.is_empty()) trail->add(delta_);
  return check_gears(state());
}

void Mirror::apply(StateDelta& delta) {
  finder_.forget(delta);
  change_state(delta);
}

void Mirror::change_state(StateDelta& delta) {
  const Unmoved unmoved = live_.apply(delta);
  is_foreground_complete_ = is_foreground_complete_ && foreground_.covers(state(), delta);
  if (!is_foreground_complete_) foreground_.note(delta, unmoved);
  knows_scenery_ = knows_scenery_ && is_foreground_complete_;
  if (delta.is_empty()) return;
  ++version_;
  if (!is_foreground_complete_ || delta.of<JointRow>().has_splices()) ++scenery_version_;
}

void Mirror::take(const b2World& world, const State& equal) {
  diff_states(state(), equal, delta_);
  apply(delta_);
  note_equal_to(world);
}

/// A new fixture's leaves count as moved until the next step, and until then the game may set it
/// up.
bool Mirror::has_unstepped_scenery() {
  const State& now = state();
  const auto has_moved = [&](const auto& row) { return now.nodes[row.node].moved; };
  std::ptrdiff_t unexplained = std::ranges::count_if(now.moves, has_moved);
  if (unexplained == 0) return false;
  for (const FixturePlace& place : foreground().fixtures) {
    unexplained -= std::ranges::count_if(
        std::span(now.proxies).subspan(place.first_proxy, place.proxy_count), has_moved);
  }
  return unexplained > 0;
}

void Mirror::note_equal_to(const b2World& world) {
  knows_scenery_ = !has_unstepped_scenery();
  insertions_ = insertions_of(world);
}

bool Mirror::write_foreground(b2World& world, const ObjectIds& ids) {
  if (!knows_scenery_ || !is_tree_untouched(world)) return false;
  overwrite_state(world, ids, state(), &foreground());
  note_equal_to(world);
  return true;
}

void Mirror::write_everything(b2World& world, const ObjectIds& ids) {
  overwrite_state(world, ids, state(), nullptr);
  note_equal_to(world);
}

State Mirror::state_before_look() const {
  State before = state();
  StateDelta undo = delta_;
  apply_delta(undo, before);
  return before;
}

const Foreground& Mirror::foreground() {
  if (!std::exchange(is_foreground_complete_, true)) foreground_.complete(state(), live_.places());
  return foreground_;
}

}  // namespace rwd
