#include "box2d2/live/mirror.h"

#include "base/fail.h"
#include "box2d2/live/access.h"
#include "box2d2/live/capture.h"
#include "box2d2/live/restore.h"
#include "run/float_mode.h"

namespace rwd {
namespace {

const b2DynamicTree& tree_of(const b2World& world) {
  return access::m_tree(world.GetContactManager().m_broadPhase);
}

/// Box2D counts every leaf that it puts into the tree, be it a new one or one that has moved.
std::uint32_t insertions_of(const b2World& world) {
  return static_cast<std::uint32_t>(access::m_insertionCount(tree_of(world)));
}

/// Whether a joint has come or gone, or is on a body that counts as another, as after `forget`.
bool changes_joints(const State& now, const StateDelta& undo) {
  bool changes = undo.of<JointRow>().has_splices();
  undo.of<JointRow>().for_each_replaced([&](std::size_t row, const JointRow& old) {
    changes =
        changes || old.body_a != now.joints[row].body_a || old.body_b != now.joints[row].body_b;
  });
  return changes;
}

/// Whether a proxy has got another leaf of the tree.
bool changes_leaves(const State& now, const StateDelta& undo) {
  bool changes = false;
  undo.of<ProxyRow>().for_each_replaced([&](std::size_t row, const ProxyRow& old) {
    changes = changes || old.node != now.proxies[row].node;
  });
  return changes;
}

}  // namespace

bool may_disturb_scenery(const State& state, const StateDelta& delta) {
  const auto spreads_nan = [](const BodyRow& body) { return !is_finite(pose_of(body, false)); };
  bool found = std::ranges::any_of(delta.of<BodyRow>().rows, spreads_nan);
  delta.of<BodyRow>().for_each_replaced([&](std::size_t row, const BodyRow& /*other*/) {
    found = found || spreads_nan(state.bodies[row]);
  });
  const std::vector<WorldRow>& other = delta.of<WorldRow>().rows;
  // Rounding downward, 0 - 0 is -0.
  return found || !state.world.step_complete || (!other.empty() && !other[0].step_complete) ||
         current_float_mode().rounding != Rounding::ToNearest;
}

Result<> Mirror::look_at_everything(const b2World& world, const ObjectIds& ids) {
  note_parted_from_world();  // Until the look has succeeded.
  const Result<> found = finder_.find({}, live_.places(), world, ids, state(), delta_);
  if (!found) finder_.forget(delta_);
  return found ? take_delta(world) : found;
}

Result<bool> Mirror::look_past_scenery(const b2World& world, const ObjectIds& ids, Since since,
                                       Unmoved old) {
  if (!find_past_scenery(world, ids, since, old, /*is_fixed=*/since != Since::Edits)) return false;
  RWD_TRY(take_delta(world));
  return true;
}

Result<bool> Mirror::look_past_fixed_scenery(const b2World& world, const ObjectIds& ids,
                                             Unmoved old,
                                             const std::function<bool()>& has_old_fixtures) {
  if (!find_past_scenery(world, ids, Since::Edits, old, /*is_fixed=*/true)) return false;
  if (!are_insertions_explained(world) && !(are_changed_leaves_explained() && has_old_fixtures())) {
    finder_.forget(delta_);
    return false;
  }
  RWD_TRY(take_delta(world));
  return true;
}

bool Mirror::has_same_foreground(const b2World& world, const ObjectIds& ids) {
  if (!is_tree_untouched(world) ||
      !find_past_scenery(world, ids, Since::Edits, all_unmoved, /*is_fixed=*/true))
    return false;
  finder_.forget(delta_);
  return delta_.is_empty();
}

bool Mirror::find_past_scenery(const b2World& world, const ObjectIds& ids, Since since, Unmoved old,
                               bool is_fixed) {
  if (!knows_scenery() || std::ssize(state().nodes) != access::m_nodeCapacity(tree_of(world)))
    return false;
  Part part = foreground_part(old);
  // An insertion takes up to two nodes. The search for new contacts clears the marks of the leaves
  // that have moved, and only ShiftOrigin changes a tree in yet another way.
  const std::size_t reach = *part.first_nodes + 2 * std::size_t{insertions_of(world) - insertions_};
  const bool has_same_tree = is_fixed && is_tree_untouched(world) && state().moves.empty();
  part.first_nodes = has_same_tree ? 0 : std::min(reach, state().nodes.size());
  using Fixtures = ChangeFinder::Fixtures;
  const Result<> found =
      finder_.find(part, live_.places(), world, ids, state(), delta_,
                   since == Since::ABareStep ? Fixtures::OnlyTheirProxies : Fixtures::MayDiffer);
  std::ptrdiff_t proxies = std::ssize(state().proxies);
  for (const RowRun& run : delta_.of<ProxyRow>().runs)
    proxies += static_cast<std::ptrdiff_t>(run.inserted) - static_cast<std::ptrdiff_t>(run.removed);
  if (found && proxies == world.GetProxyCount() && !may_disturb_scenery(state(), delta_))
    return true;
  finder_.forget(delta_);
  return false;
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

/// A game that has broken its promise must not leave a tree that does not fit the state's proxies.
bool Mirror::are_changed_leaves_explained() {
  changed_leaves_.clear();
  for (const RowRun& run : delta_.of<ProxyRow>().runs)
    for (const ProxyRow& proxy : std::span(state().proxies).subspan(run.row, run.removed))
      changed_leaves_.push_back(proxy.node);
  std::ranges::sort(changed_leaves_);
  bool are_explained = true;
  delta_.of<NodeRow>().for_each_replaced([&](std::size_t row, const NodeRow& node) {
    const NodeRow& old = state().nodes[row];
    if (old.height == 0 && (node.height != 0 || !same_bits(node.bounds, old.bounds)))
      are_explained &= std::ranges::binary_search(changed_leaves_, static_cast<std::int32_t>(row));
  });
  return are_explained;
}

Result<> Mirror::take_delta(const b2World& world) {
  change_state(delta_);
  note_equal_to(world);
  if (trail != nullptr && !delta_.is_empty()) trail->add(delta_);
  return check_gears(state());
}

void Mirror::apply(StateDelta& delta) {
  finder_.forget(delta);
  // Only rows that are classified show whether scenery changes.
  if (shared_.objects == all_unmoved) static_cast<void>(foreground());
  change_state(delta);
}

void Mirror::change_state(StateDelta& delta) {
  if (delta.is_empty()) return;
  const Unmoved unmoved = live_.apply(delta);
  const bool keeps_scenery = foreground_.note(state(), live_.places(), delta, unmoved);
  const bool keeps_layout = !changes_layout(state(), delta);
  const bool keeps_joints = !changes_joints(state(), delta);
  is_foreground_complete_ =
      is_foreground_complete_ && keeps_scenery && keeps_layout && !changes_leaves(state(), delta);
  steady_rows_ = keeps_scenery ? fewer(steady_rows_, unmoved) : Unmoved();
  shared_.scenery = shared_.scenery && keeps_scenery;
  if (!keeps_joints) shared_.objects.reset();
  if (shared_.objects && !keeps_layout) shared_.objects = fewer(*shared_.objects, unmoved);
  ++version_;
  if (!is_foreground_complete_ || !keeps_joints) ++scenery_version_;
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
  shared_ = {all_unmoved, true, has_unstepped_scenery()};
  insertions_ = insertions_of(world);
}

/// In a half-finished step, a part of scenery counts that is otherwise stale.
Part Mirror::part_to_write(Unmoved old) {
  return shared_.scenery && state().world.step_complete ? foreground_part(old) : Part();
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
