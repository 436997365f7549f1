#include "snapshot/identity/tracker.h"

#include "snapshot/base/fail.h"
#include "snapshot/box2d/access.h"
#include "snapshot/box2d/between_steps.h"
#include "snapshot/box2d/capture.h"
#include "snapshot/box2d/convert.h"
#include "snapshot/box2d/restore.h"
#include "snapshot/identity/matching.h"
#include "snapshot/state/tables.h"

namespace rwd {
namespace {

/// Returns whether the body had the mark already.
bool set_mark(b2Body& body, std::uint16_t mark) {
  return (std::exchange(access::m_flags(body), access::m_flags(body) | mark) & mark) != 0;
}

template <class T>
void fill_register(const std::vector<Identity<T>>& identities, Register<T>& live) {
  live.clear();
  for (const Identity<T>& identity : identities) {
    if (identity.object != nullptr && !identity.forgotten) live.add(identity.id, identity.object);
  }
}

/// What a look at a live object shows.
struct Sighting {
  std::uint64_t signature = 0;
  bool is_surely_new = false;
};

/// Identifies all objects of one kind, list by list, with the steps of matching.h.
template <class T>
class Survey {
 public:
  /// `live` must hold the known objects. It and `found` end up with those that are there now.
  Survey(Evidence evidence, bool for_capture, const std::vector<Identity<T>>& known,
         std::vector<Identity<T>>& found, Register<T>& live, Id& next_id)
      : evidence_(evidence),
        for_capture_(for_capture),
        known_(known),
        found_(found),
        live_(live),
        next_id_(next_id),
        by_address_(known, live) {
    if (evidence == Evidence::UserData) by_user_data_.offer(known);
    found_.clear();
  }

  /// `look(object)` returns its Sighting.
  template <class Look>
  void add_list(T* newest, Look look) {
    const std::span list = append_oldest_first(newest);
    for (Identity<T>& live : list) {
      const Sighting sighting = look(*live.object);
      live.signature = sighting.signature;
      if (evidence_ == Evidence::UserData) {
        live.id = by_user_data_.find(live);
      } else if (!sighting.is_surely_new) {
        live.id = by_address_.find(live);
      }
    }
    // A restore relinks the lists itself, so it can keep an object that is out of order.
    if (for_capture_) unmatch_all_after_a_new_one(list);
    if (evidence_ == Evidence::AddressAndUserData) unmatch_other_user_data(list, known_);
    for (Identity<T>& live : list) {
      if (live.id == no_match) live.id = next_id_++;
    }
  }

  void finish() {
    if (!std::ranges::is_sorted(found_, {}, &Identity<T>::id))
      std::ranges::sort(found_, {}, &Identity<T>::id);
    // Filling the register again would also throw away its index by address.
    const auto same = [](const auto& a, const auto& b) {
      return a.id == b.id && a.object == b.object;
    };
    if (!std::ranges::equal(found_, live_.entries(), same)) fill_register(found_, live_);
  }

 private:
  std::span<Identity<T>> append_oldest_first(T* newest) {
    const std::size_t start = found_.size();
    for (T* object = newest; object != nullptr; object = object->GetNext())
      found_.push_back({no_match, object, object->GetUserData().pointer});
    const std::span list = std::span(found_).subspan(start);
    std::ranges::reverse(list);
    return list;
  }

  Evidence evidence_;
  bool for_capture_;
  const std::vector<Identity<T>>& known_;
  std::vector<Identity<T>>& found_;
  Register<T>& live_;
  Id& next_id_;
  AddressFinder<T> by_address_;
  UserDataFinder<T> by_user_data_;
};

/// Makes `known` the identities after a restore to `then`. An object that survived keeps the user
/// data that it had `before`, and one that was revived gets back what it had `then`.
template <class T>
void settle_after_restore(const Register<T>& live, const std::vector<Identity<T>>& before,
                          const std::vector<Identity<T>>& then, std::vector<Identity<T>>& known) {
  make_room(known, then.size());
  known = then;
  auto entry = live.entries().begin();
  for (Identity<T>& identity : known) {
    identity.object = (entry++)->object;
    identity.forgotten = false;
    const Identity<T>* survivor = find_id(before, identity.id);
    if (survivor != nullptr && survivor->object == identity.object)
      identity.user_data = survivor->user_data;
    identity.object->GetUserData().pointer = identity.user_data;
  }
}

}  // namespace

Tracker::Tracker(Recognition recognition, Identities known, NextIds next_ids)
    : recognition_(recognition), known_(std::move(known)) {
  fill_register(known_.bodies, ids_.bodies);
  fill_register(known_.fixtures, ids_.fixtures);
  fill_register(known_.joints, ids_.joints);
  ids_.next_ids = next_ids;
}

/// Bodies come first, since the signatures of fixtures and joints hold their ids.
Result<> Tracker::identify_objects(b2World& world, bool for_capture) {
  RWD_TRY(check_between_steps(world));
  std::swap(known_, earlier_);

  Survey bodies(recognition_.bodies, for_capture, earlier_.bodies, known_.bodies, ids_.bodies,
                ids_.next_ids.body);
  bodies.add_list(world.GetBodyList(), [&](b2Body& body) {
    return Sighting{.is_surely_new = !set_mark(body, recognition_.mark)};
  });
  bodies.finish();

  Survey fixtures(recognition_.fixtures_and_joints, for_capture, earlier_.fixtures, known_.fixtures,
                  ids_.fixtures, ids_.next_ids.fixture);
  for (const Identity<b2Body>& body : known_.bodies) {
    fixtures.add_list(body.object->GetFixtureList(), [&](b2Fixture& fixture) {
      const b2Shape& shape = *fixture.GetShape();
      return Sighting{fixture_signature(kind_of(shape), body.id, vertex_count(shape))};
    });
  }
  fixtures.finish();

  Survey joints(recognition_.fixtures_and_joints, for_capture, earlier_.joints, known_.joints,
                ids_.joints, ids_.next_ids.joint);
  joints.add_list(world.GetJointList(), [&](b2Joint& joint) {
    return Sighting{joint_signature(kind_of(joint), ids_.bodies.id_of(joint.GetBodyA()).value(),
                                    ids_.bodies.id_of(joint.GetBodyB()).value())};
  });
  joints.finish();
  return {};
}

Result<> Tracker::capture(b2World& world, State& state) {
  RWD_TRY(identify_objects(world, /*for_capture=*/true));
  return capture_state(world, ids_, state);
}

Result<> Tracker::restore(b2World& world, const State& state, const Identities& then) {
  RWD_TRY(identify_objects(world, /*for_capture=*/false));
  restore_state(world, ids_, state);
  std::swap(known_, earlier_);
  for (const auto& entry : ids_.bodies.entries()) set_mark(*entry.object, recognition_.mark);
  settle_after_restore(ids_.bodies, earlier_.bodies, then.bodies, known_.bodies);
  settle_after_restore(ids_.fixtures, earlier_.fixtures, then.fixtures, known_.fixtures);
  settle_after_restore(ids_.joints, earlier_.joints, then.joints, known_.joints);
  return {};
}

}  // namespace rwd
