#include "box2d2/live/change_finder.h"

#include "base/fail.h"
#include "base/hash.h"
#include "box2d2/live/capture.h"
#include "box2d2/live/rows.h"
#include "box2d2/live/seen_bytes.h"
#include "box2d2/state/tables.h"
#include "system/compiler.h"

namespace rwd {

using namespace fields;

/// A fixture's bytes are spread over three blocks, and are mostly a polygon's unused vertices. So
/// it is compared with its rows instead.
struct ChangeFinder::Memory {
  SeenBytes<b2Body> bodies;
  SeenBytes<b2Contact> contacts;
  SeenBytes<b2TreeNode> nodes;
  std::vector<b2Contact*> oldest_contact_first;
  State fresh;
  bool step_complete = true;
};

class ChangeFinder::Search {
 public:
  Search(Memory& memory, const b2World& world, const ObjectIds& ids, const State& state,
         StateDelta& delta)
      : seen_(memory),
        fresh_(memory.fresh),
        world_(world),
        broad_phase_(world.GetContactManager().m_broadPhase),
        ids_(ids),
        state_(state),
        delta_(delta) {
    delta.clear();
    fresh_.settings = state.settings;
    fresh_.world = state.world;
    read_world(fresh_, world, ids.next_ids);
    note(0, state.settings, fresh_.settings);
    note(0, state.world, fresh_.world);
    step_complete_ = fresh_.world.step_complete;
    if (std::exchange(seen_.step_complete, step_complete_) != step_complete_) {
      // What was stale may now count, or the other way round.
      seen_.bodies.forget_all();
      seen_.contacts.forget_all();
    }
    seen_.bodies.resize(ids.bodies.size());
    seen_.nodes.resize(m_nodeCapacity(m_tree(broad_phase_)));
  }

  RWD_FLATTEN void bodies(const Part& part) {
    for (const std::size_t row : part.old_bodies) body(row, row);
    const std::span live = ids_.bodies.entries();
    TableDelta<BodyRow>& delta = delta_.of<BodyRow>();
    align_rows(
        state_.bodies.size(), live.size(),
        [&](std::size_t row, std::size_t i) { return state_.bodies[row].id <=> live[i].id; },
        [&](std::size_t row) { delta.remove(row); },
        [&](std::size_t row, std::size_t i) { delta.insert(row, body_row(i)); },
        [&](std::size_t row, std::size_t i) { body(row, i); }, part.first_young_body);
  }

  RWD_FLATTEN void old_fixtures(std::span<const FixturePlace> places, Fixtures which) {
    for (const FixturePlace& place : places) {
      const Register<b2Fixture>::Entry& live = ids_.fixtures.entries()[place.row];
      if (which == Fixtures::MayDiffer) fixture(place, live);
      proxies(place, *live.object);
    }
  }

  RWD_FLATTEN void young_fixtures(std::span<const FixturePlace> places, std::size_t first) {
    const std::span live = ids_.fixtures.entries();
    const FixturePlace end = place_after(state_, places);
    OwnerFinder owners(ids_.bodies);
    align_rows(
        places.size(), live.size(),
        [&](std::size_t row, std::size_t i) { return state_.fixtures[row].id <=> live[i].id; },
        [&](std::size_t row) { remove_fixture(places[row]); },
        [&](std::size_t row, std::size_t i) {
          insert_fixture(row < places.size() ? places[row] : end, live[i],
                         owners.id_of(live[i].object->GetBody()));
        },
        [&](std::size_t row, std::size_t i) {
          fixture(places[row], live[i]);
          proxies(places[row], *live[i].object);
        },
        first);
  }

  Result<> joints() {
    const std::span live = ids_.joints.entries();
    fresh_.joints.clear();
    for (const auto& [id, joint] : live)
      RWD_TRY(capture_joint(ids_, id, *joint, fresh_.joints.emplace_back(zeroed<JointRow>())));
    diff_rows(
        state_.joints, fresh_.joints,
        [](const JointRow& old, const JointRow& row) { return old.id <=> row.id; },
        same_bits<JointRow>, delta_.of<JointRow>());
    return {};
  }

  RWD_FLATTEN void contacts() {
    std::vector<b2Contact*>& live = seen_.oldest_contact_first;
    const auto count = static_cast<std::size_t>(world_.GetContactCount());
    seen_.contacts.resize(count);
    const NodeRange gone = nodes_of_gone_proxies();
    // A contact's bytes tell only the addresses of its fixtures, which new ones may have taken.
    const auto is_unchanged = [&](std::size_t row) {
      return seen_.contacts.has(row, *live[row]) &&
             (gone.is_empty() ||
              !(gone.has(state_.contacts[row].node_a) || gone.has(state_.contacts[row].node_b)));
    };
    // To follow the list is slow, and its old end mostly sleeps. A contact that has been freed can
    // still be read, and has other bytes.
    std::size_t old = 0;
    for (const std::size_t most = std::min({live.size(), count, state_.contacts.size()});
         old < most && is_unchanged(old) &&
         live[old]->GetNext() == (old > 0 ? live[old - 1] : nullptr);)
      ++old;
    make_room(live, count);
    live.resize(count);
    b2Contact* next = world_.GetContactManager().m_contactList;
    for (std::size_t i = count; i > old; next = next->GetNext()) live[--i] = next;

    TableDelta<ContactRow>& delta = delta_.of<ContactRow>();
    bool is_same = false;
    align_rows(
        state_.contacts.size(), count,
        [&](std::size_t row, std::size_t i) {
          is_same = row == i && is_unchanged(row);
          return is_same
                     ? std::weak_ordering::equivalent
                     : order_of_contacts(state_.contacts[row], node_a(*live[i]), node_b(*live[i]));
        },
        [&](std::size_t row) { delta.remove(row); },
        [&](std::size_t row, std::size_t i) { delta.insert(row, contact_row(i)); },
        [&](std::size_t row, std::size_t i) {
          if (!is_same) note(row, state_.contacts[row], contact_row(i));
        },
        old);
  }

  RWD_FLATTEN void first_nodes(std::size_t count) {
    const b2TreeNode* const live = m_nodes(m_tree(broad_phase_));
    seen_.nodes.for_each_other({live, count}, [&](std::size_t row) { note_node(row); });
  }

  void all_nodes() {
    const std::size_t count = m_nodeCapacity(m_tree(broad_phase_));
    const std::size_t common = std::min(count, state_.nodes.size());
    first_nodes(common);
    delta_.of<NodeRow>().remove(common, state_.nodes.size() - common);
    for (std::size_t i = common; i < count; ++i) delta_.of<NodeRow>().insert(common, node_row(i));
  }

  void moves() {
    read_moves(fresh_.moves, broad_phase_);
    note_rows(0, std::span(state_.moves), fresh_.moves);
  }

 private:
  struct NodeRange {
    std::int32_t lowest = INT32_MAX;
    std::int32_t highest = -1;

    [[nodiscard]] bool is_empty() const { return highest < lowest; }
    [[nodiscard]] bool has(std::int32_t node) const { return lowest <= node && node <= highest; }
  };

  [[nodiscard]] NodeRange nodes_of_gone_proxies() const {
    NodeRange range;
    for (const RowRun& run : delta_.of<ProxyRow>().runs) {
      for (const ProxyRow& proxy :
           std::span(state_.proxies).subspan(run.row, run.in_place ? 0 : run.removed))
        range = {std::min(range.lowest, proxy.node), std::max(range.highest, proxy.node)};
    }
    return range;
  }

  /// The `i`th live body has been in that row.
  void body(std::size_t row, std::size_t i) {
    if (row != i || !seen_.bodies.has(i, *ids_.bodies.entries()[i].object))
      note(row, state_.bodies[row], body_row(i));
  }

  void fixture(const FixturePlace& place, const Register<b2Fixture>::Entry& live) {
    const FixtureRow& old = state_.fixtures[place.row];
    const auto vertices = std::span(state_.vertices).subspan(place.first_vertex, old.vertex_count);
    if (has_rows(*live.object, old, vertices)) return;
    note(place.row, old, fixture_row(live, old.body));
    note_rows(place.first_vertex, vertices, fresh_.vertices);
  }

  void proxies(const FixturePlace& place, b2Fixture& live) {
    const auto rows = std::span(state_.proxies).subspan(place.first_proxy, place.proxy_count);
    const auto is_same = [](const auto& proxy, const auto& row) { return has_row(proxy, row); };
    if (!std::ranges::equal(proxies_of(live), rows, is_same)) note_proxies(place, rows, live);
  }

  RWD_NEVER_INLINE void note_proxies(const FixturePlace& place, std::span<const ProxyRow> old,
                                     b2Fixture& live) {
    fresh_.proxies.clear();
    for (const b2FixtureProxy& proxy : proxies_of(live)) fresh_.proxies.push_back(proxy_row(proxy));
    note_rows(place.first_proxy, old, fresh_.proxies);
    if (!std::ranges::equal(old, fresh_.proxies, {}, &ProxyRow::node, &ProxyRow::node))
      seen_.contacts.forget_all();
  }

  RWD_NEVER_INLINE void note_node(std::size_t row) { note(row, state_.nodes[row], node_row(row)); }

  template <class T>
  void note(std::size_t row, const T& old, const T& now) {
    if (!same_bits(old, now)) delta_.of<T>().replace(row, now);
  }

  /// `old` are the table's rows from `first` on.
  template <class T>
  RWD_NEVER_INLINE void note_rows(std::size_t first, std::span<const T> old,
                                  const std::vector<T>& now) {
    if (old.size() == now.size()) {
      for (std::size_t i = 0; i < now.size(); ++i) note(first + i, old[i], now[i]);
      return;
    }
    for (const T& row : now) delta_.of<T>().insert(first, row);
    delta_.of<T>().remove(first, old.size());
  }

  // These three also note the bytes of the `i`th live object.

  BodyRow body_row(std::size_t i) {
    const auto [id, body] = ids_.bodies.entries()[i];
    seen_.bodies.take(i, *body);
    auto row = zeroed<BodyRow>();
    read_body(row, id, *body, step_complete_);
    return row;
  }

  ContactRow contact_row(std::size_t i) {
    b2Contact& contact = *seen_.oldest_contact_first[i];
    seen_.contacts.take(i, contact);
    auto row = zeroed<ContactRow>();
    read_contact(row, contact, step_complete_);
    return row;
  }

  NodeRow node_row(std::size_t i) {
    b2TreeNode& node = m_nodes(m_tree(broad_phase_))[i];
    seen_.nodes.take(i, node);
    auto row = zeroed<NodeRow>();
    transfer_node(FromEngine{}, row, node);
    return row;
  }

  /// Also fills `fresh_.vertices`.
  RWD_NEVER_INLINE FixtureRow fixture_row(const Register<b2Fixture>::Entry& live, Id body) {
    auto row = zeroed<FixtureRow>();
    fresh_.vertices.assign(vertex_count(*live.object->GetShape()), zeroed<VertexRow>());
    read_fixture(row, fresh_.vertices, live.id, body, *live.object);
    return row;
  }

  RWD_NEVER_INLINE void remove_fixture(const FixturePlace& place) {
    delta_.of<FixtureRow>().remove(place.row);
    delta_.of<VertexRow>().remove(place.first_vertex, state_.fixtures[place.row].vertex_count);
    delta_.of<ProxyRow>().remove(place.first_proxy, place.proxy_count);
  }

  RWD_NEVER_INLINE void insert_fixture(const FixturePlace& before,
                                       const Register<b2Fixture>::Entry& live, Id body) {
    delta_.of<FixtureRow>().insert(before.row, fixture_row(live, body));
    for (const VertexRow& vertex : fresh_.vertices)
      delta_.of<VertexRow>().insert(before.first_vertex, vertex);
    for (const b2FixtureProxy& proxy : proxies_of(*live.object))
      delta_.of<ProxyRow>().insert(before.first_proxy, proxy_row(proxy));
  }

  Memory& seen_;
  State& fresh_;
  const b2World& world_;
  const b2BroadPhase& broad_phase_;
  const ObjectIds& ids_;
  const State& state_;
  StateDelta& delta_;
  bool step_complete_;
};

ChangeFinder::ChangeFinder() : memory_(std::make_unique<Memory>()) {}
ChangeFinder::~ChangeFinder() = default;

void ChangeFinder::forget(const StateDelta& delta) {
  memory_->bodies.forget(delta.of<BodyRow>().runs);
  memory_->contacts.forget(delta.of<ContactRow>().runs);
  memory_->nodes.forget(delta.of<NodeRow>().runs);
}

void ChangeFinder::forget_all() {
  memory_->bodies.forget_all();
  memory_->contacts.forget_all();
  memory_->nodes.forget_all();
}

Result<> ChangeFinder::find(const Part& part, std::span<const FixturePlace> places,
                            const b2World& world, const ObjectIds& ids, const State& state,
                            StateDelta& delta, Fixtures old_fixtures) {
  Search search(*memory_, world, ids, state, delta);
  search.bodies(part);
  search.old_fixtures(part.old_fixtures, old_fixtures);
  search.young_fixtures(places, part.first_young_fixture.row);
  search.contacts();
  part.first_nodes ? search.first_nodes(*part.first_nodes) : search.all_nodes();
  search.moves();
  return search.joints();
}

}  // namespace rwd
