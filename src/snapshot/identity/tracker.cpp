#include "snapshot/identity/tracker.h"

#include <map>

#include "snapshot/base/fail.h"
#include "snapshot/box2d/access.h"
#include "snapshot/box2d/between_steps.h"
#include "snapshot/box2d/capture.h"
#include "snapshot/box2d/convert.h"
#include "snapshot/box2d/restore.h"
#include "snapshot/state/tables.h"

namespace rwd {
namespace {

constexpr Id unmatched = UINT32_MAX;

/// A collision costs at most a wrong identity: a restore checks kinds and bodies itself.
std::uint64_t build_of(auto kind, std::uint64_t first, std::uint64_t second) {
  return static_cast<std::uint64_t>(kind) ^ first << 4U ^ second << 34U;
}

std::uint64_t fixture_build(ShapeKind shape, Id body, std::uint32_t vertices) {
  return build_of(shape, body, shape == ShapeKind::Chain ? vertices : 0);
}

/// Returns whether it was marked already.
bool mark_as_seen(b2Body& body, TrackFor rule) {
  const uint16 mark = rule == TrackFor::Preload    ? 0x1000
                      : rule == TrackFor::Recorder ? 0x2000
                      : rule == TrackFor::Rollback ? 0x4000
                                                   : 0x8000;
  return (std::exchange(access::m_flags(body), access::m_flags(body) | mark) & mark) != 0;
}

/// Gives the live objects of one kind their ids.
template <class T>
class Matcher {
 public:
  Matcher(TrackFor rule, bool keep_order, const std::vector<Identity<T>>& known, Register<T>& live,
          std::vector<Identity<T>>& found, Id& next_id)
      : rule_(rule),
        keep_order_(keep_order),
        known_(known),
        live_(live),
        found_(found),
        next_id_(next_id) {
    found_.clear();
    if (rule != TrackFor::ForeignSnapshot) return;
    for (const Identity<T>& identity : known)
      by_data_.emplace(std::pair(identity.user_data, identity.build), &identity);
  }

  /// One of Box2D's lists, which is newest first. `sight` describes an object, and may say that it
  /// is new by calling it forgotten.
  template <class Sight>
  void add_list(T* newest, Sight sight) {
    const std::size_t start = found_.size();
    for (T* object = newest; object != nullptr; object = object->GetNext())
      found_.push_back(sight(*object));
    const std::span list = std::span(found_).subspan(start);
    std::ranges::reverse(list);
    match(list);
    if (rule_ == TrackFor::Snapshot || (rule_ == TrackFor::Rollback && !std::is_same_v<T, b2Body>))
      doubt_other_user_data(list);
    for (Identity<T>& identity : list) {
      if (identity.id == unmatched) identity.id = next_id_++;
      identity.forgotten = false;
    }
  }

  void finish() {
    if (!std::ranges::is_sorted(found_, {}, &Identity<T>::id))
      std::ranges::sort(found_, {}, &Identity<T>::id);
    const auto same = [](const auto& a, const auto& b) {
      return a.id == b.id && a.object == b.object;
    };
    if (!std::ranges::equal(found_, live_.entries(), same)) enrol(found_, live_);
  }

  static void enrol(const std::vector<Identity<T>>& identities, Register<T>& live) {
    live.clear();
    for (const Identity<T>& identity : identities) {
      if (identity.object != nullptr && !identity.forgotten) live.add(identity.id, identity.object);
    }
  }

 private:
  const Identity<T>* candidate_for(const Identity<T>& seen) {
    if (rule_ == TrackFor::ForeignSnapshot) {
      const auto [first, last] = by_data_.equal_range({seen.user_data, seen.build});
      return first == last ? nullptr : by_data_.extract(first).mapped();
    }
    if (seen.forgotten) return nullptr;
    // Mostly nothing has changed, and it is simply the next one.
    const bool is_next = expected_ < known_.size() && known_[expected_].object == seen.object;
    const Identity<T>* known = is_next
                                   ? &known_[expected_]
                                   : find_id(known_, live_.id_of(seen.object).value_or(unmatched));
    if (known == nullptr || known->forgotten || known->build != seen.build) return nullptr;
    expected_ = known - known_.data() + 1;
    return known;
  }

  /// A capture needs ids that rise along the list, so there all that follows a new object is new.
  void match(std::span<Identity<T>> list) {
    for (Id least = 0; Identity<T> & seen : list) {
      const Identity<T>* known = candidate_for(seen);
      if (keep_order_ && (known == nullptr || known->id < least)) return;
      if (known == nullptr) continue;
      seen.id = known->id;
      least = known->id + 1;
    }
  }

  /// Other user data means another object, unless a younger one is still there: Box2D adds at the
  /// young end, so the program must then have changed the old one's data.
  void doubt_other_user_data(std::span<Identity<T>> list) {
    Id younger = 0;
    for (auto seen = list.rbegin(); seen != list.rend(); ++seen) {
      if (seen->id == unmatched) continue;
      if (find_id(known_, seen->id)->user_data == seen->user_data) {
        younger = seen->id;
      } else if (seen->id >= younger || is_anothers(seen->user_data)) {
        seen->id = unmatched;
      }
    }
  }

  /// A restore may revive two objects at each other's addresses.
  [[nodiscard]] bool is_anothers(std::uintptr_t user_data) const {
    return std::ranges::count(known_, user_data, &Identity<T>::user_data) != 0;
  }

  TrackFor rule_;
  bool keep_order_;
  const std::vector<Identity<T>>& known_;
  Register<T>& live_;
  std::vector<Identity<T>>& found_;
  Id& next_id_;
  std::size_t expected_ = 0;
  std::multimap<std::pair<std::uintptr_t, std::uint64_t>, const Identity<T>*> by_data_;
};

/// After a restore: what survived keeps its user data, and what is back gets what it had.
template <class T>
void adopt(const Register<T>& live, const std::vector<Identity<T>>& found,
           const std::vector<Identity<T>>& then, std::vector<Identity<T>>& known) {
  make_room(known, then.size());
  known = then;
  auto entry = live.entries().begin();
  for (Identity<T>& identity : known) {
    identity.object = (entry++)->object;
    identity.forgotten = false;
    const Identity<T>* earlier = find_id(found, identity.id);
    if (earlier != nullptr && earlier->object == identity.object)
      identity.user_data = earlier->user_data;
    identity.object->GetUserData().pointer = identity.user_data;
  }
}

}  // namespace

Identities identities_in(const State& state) {
  Identities all;
  for (const BodyRow& row : state.bodies) all.bodies.push_back({row.id});
  for (const FixtureRow& row : state.fixtures)
    all.fixtures.push_back(
        {.id = row.id, .build = fixture_build(row.shape, row.body, row.vertex_count)});
  for (const JointRow& row : state.joints)
    all.joints.push_back({.id = row.id, .build = build_of(row.type, row.body_a, row.body_b)});
  return all;
}

Tracker::Tracker(TrackFor rule, Identities known, NextIds next_ids)
    : rule_(rule), known_(std::move(known)) {
  Matcher<b2Body>::enrol(known_.bodies, ids_.bodies);
  Matcher<b2Fixture>::enrol(known_.fixtures, ids_.fixtures);
  Matcher<b2Joint>::enrol(known_.joints, ids_.joints);
  ids_.next_ids = next_ids;
}

Result<> Tracker::look(b2World& world, bool keep_order) {
  RWD_TRY(check_between_steps(world));
  std::swap(known_, earlier_);
  Matcher bodies(rule_, keep_order, earlier_.bodies, ids_.bodies, known_.bodies,
                 ids_.next_ids.body);
  bodies.add_list(world.GetBodyList(), [&](b2Body& body) {
    const bool is_new = !mark_as_seen(body, rule_);
    return Identity<b2Body>{unmatched, &body, body.GetUserData().pointer, 0, is_new};
  });
  bodies.finish();

  Matcher fixtures(rule_, keep_order, earlier_.fixtures, ids_.fixtures, known_.fixtures,
                   ids_.next_ids.fixture);
  for (const Identity<b2Body>& body : known_.bodies) {
    fixtures.add_list(body.object->GetFixtureList(), [&](b2Fixture& fixture) {
      const b2Shape& shape = *fixture.GetShape();
      return Identity<b2Fixture>{unmatched, &fixture, fixture.GetUserData().pointer,
                                 fixture_build(kind_of(shape), body.id, vertex_count(shape))};
    });
  }
  fixtures.finish();

  Matcher joints(rule_, keep_order, earlier_.joints, ids_.joints, known_.joints,
                 ids_.next_ids.joint);
  joints.add_list(world.GetJointList(), [&](b2Joint& joint) {
    const auto id_of = [&](const b2Body* body) { return ids_.bodies.id_of(body).value(); };
    return Identity<b2Joint>{
        unmatched, &joint, joint.GetUserData().pointer,
        build_of(kind_of(joint), id_of(joint.GetBodyA()), id_of(joint.GetBodyB()))};
  });
  joints.finish();
  return {};
}

Result<> Tracker::capture(b2World& world, State& state) {
  RWD_TRY(look(world, /*keep_order=*/true));
  return capture_state(world, ids_, state);
}

Result<> Tracker::restore(b2World& world, const State& state, const Identities& then) {
  RWD_TRY(look(world, /*keep_order=*/false));
  restore_state(world, ids_, state);
  std::swap(known_, earlier_);
  for (const auto& entry : ids_.bodies.entries()) mark_as_seen(*entry.object, rule_);
  adopt(ids_.bodies, earlier_.bodies, then.bodies, known_.bodies);
  adopt(ids_.fixtures, earlier_.fixtures, then.fixtures, known_.fixtures);
  adopt(ids_.joints, earlier_.joints, then.joints, known_.joints);
  return {};
}

}  // namespace rwd
