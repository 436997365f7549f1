#include "snapshot/identity/tracker.h"

#include <numeric>

#include "snapshot/base/fail.h"
#include "snapshot/box2d/access.h"
#include "snapshot/box2d/between_steps.h"
#include "snapshot/box2d/convert.h"
#include "snapshot/box2d/restore.h"
#include "snapshot/identity/matching.h"
#include "snapshot/identity/world_tag.h"
#include "snapshot/state/tables.h"
#include "system/compiler.h"

namespace rwd {
namespace {

/// Returns whether the body had the mark already.
bool set_mark(b2Body& body, std::uint16_t mark) {
  return (std::exchange(access::m_flags(body), access::m_flags(body) | mark) & mark) != 0;
}

template <class T>
void fill_register(const std::vector<Identity<T>>& identities, Register<T>& objects) {
  objects.clear();
  for (const Identity<T>& identity : identities) {
    if (identity.object != nullptr && !identity.forgotten)
      objects.add(identity.id, identity.object);
  }
}

std::uint64_t signature_of(const b2Fixture& fixture, Id body) {
  const b2Shape& shape = *fixture.GetShape();
  const ShapeKind kind = kind_of(shape);
  return fixture_signature(kind, body, kind == ShapeKind::Chain ? vertex_count(shape) : 0);
}

std::uint64_t signature_of(b2Joint& joint, const ObjectIds& ids) {
  return joint_signature(kind_of(joint), ids.bodies.id_of(joint.GetBodyA()).value(),
                         ids.bodies.id_of(joint.GetBodyB()).value());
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
  /// `objects` must hold the `previous` ones. It and `current` end up with those that are there
  /// now.
  Survey(Evidence evidence, bool for_capture, const std::vector<Identity<T>>& previous,
         std::vector<Identity<T>>& current, Register<T>& objects, Id& next_id)
      : evidence_(evidence),
        for_capture_(for_capture),
        previous_(previous),
        current_(current),
        objects_(objects),
        next_id_(next_id),
        by_address_(previous, objects) {
    if (evidence == Evidence::UserData) by_user_data_.offer(previous);
    current_.clear();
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
    if (evidence_ == Evidence::AddressAndUserData) unmatch_other_user_data(list, previous_);
    for (Identity<T>& live : list) {
      if (live.id == no_match) live.id = next_id_++;
    }
  }

  void finish() {
    if (!std::ranges::is_sorted(current_, {}, &Identity<T>::id))
      std::ranges::sort(current_, {}, &Identity<T>::id);
    // Filling the register again would also throw away its index by address.
    const auto same = [](const auto& a, const auto& b) {
      return a.id == b.id && a.object == b.object;
    };
    if (!std::ranges::equal(current_, objects_.entries(), same)) fill_register(current_, objects_);
  }

 private:
  std::span<Identity<T>> append_oldest_first(T* newest) {
    const std::size_t start = current_.size();
    for (T* object = newest; object != nullptr; object = object->GetNext())
      current_.push_back({no_match, object, access::m_userData(*object)});
    const std::span list = std::span(current_).subspan(start);
    std::ranges::reverse(list);
    return list;
  }

  Evidence evidence_;
  bool for_capture_;
  const std::vector<Identity<T>>& previous_;
  std::vector<Identity<T>>& current_;
  Register<T>& objects_;
  Id& next_id_;
  AddressFinder<T> by_address_;
  UserDataFinder<T> by_user_data_;
};

/// Makes `current` the identities after a restore to `then`. An object that survived keeps the user
/// data that it had `before`, and one that was revived gets back what it had `then`.
template <class T>
void settle_after_restore(const Register<T>& objects, const std::vector<Identity<T>>& before,
                          const std::vector<Identity<T>>& then, std::vector<Identity<T>>& current) {
  make_room(current, then.size());
  current = then;
  auto entry = objects.entries().begin();
  for (Identity<T>& identity : current) {
    identity.object = (entry++)->object;
    identity.forgotten = false;
    const Identity<T>* survivor = find_id(before, identity.id);
    if (survivor != nullptr && survivor->object == identity.object) identity.data = survivor->data;
    // Even a survivor may have been made anew in its place, as a gear is along with its joints.
    access::m_userData(*identity.object) = identity.data;
  }
}

}  // namespace

Tracker::Tracker(Recognition recognition, Identities known, NextIds next_ids)
    : recognition_(recognition), current_(std::move(known)) {
  fill_register(current_.bodies, ids_.bodies);
  fill_register(current_.fixtures, ids_.fixtures);
  fill_register(current_.joints, ids_.joints);
  ids_.next_ids = next_ids;
}

/// Bodies come first, since the signatures of fixtures and joints hold their ids.
Result<> Tracker::identify_objects(b2World& world, bool for_capture) {
  RWD_TRY(check_between_steps(world));
  std::swap(current_, previous_);
  ++version_;
  first_of_body_.clear();
  restores_seen_ = restore_count(world);

  Survey bodies(recognition_.bodies, for_capture, previous_.bodies, current_.bodies, ids_.bodies,
                ids_.next_ids.body);
  bodies.add_list(world.GetBodyList(), [&](b2Body& body) {
    return Sighting{.is_surely_new = !set_mark(body, recognition_.mark)};
  });
  bodies.finish();

  Survey fixtures(recognition_.fixtures_and_joints, for_capture, previous_.fixtures,
                  current_.fixtures, ids_.fixtures, ids_.next_ids.fixture);
  for (const Identity<b2Body>& body : current_.bodies) {
    fixtures.add_list(body.object->GetFixtureList(),
                      [&](b2Fixture& fixture) { return Sighting{signature_of(fixture, body.id)}; });
  }
  fixtures.finish();

  Survey joints(recognition_.fixtures_and_joints, for_capture, previous_.joints, current_.joints,
                ids_.joints, ids_.next_ids.joint);
  joints.add_list(world.GetJointList(),
                  [&](b2Joint& joint) { return Sighting{signature_of(joint, ids_)}; });
  joints.finish();
  return {};
}

Result<> Tracker::identify(b2World& world) {
  RWD_TRY(check_between_steps(world));
  return is_up_to_date(world) ? Result<>() : identify_objects(world, /*for_capture=*/true);
}

RWD_FLATTEN bool Tracker::is_up_to_date(b2World& world, const std::vector<std::uint32_t>* bodies) {
  // A new body is the newest. If that is a known one, none has come, and then none has gone.
  b2Body* const newest = world.GetBodyList();
  if (restores_seen_ != restore_count(world) ||
      std::ssize(current_.bodies) != world.GetBodyCount() ||
      (newest != nullptr && (newest != current_.bodies.back().object ||
                             (access::m_flags(*newest) & recognition_.mark) == 0)))
    return false;
  if (first_of_body_.empty()) list_fixtures_by_body();
  const auto is_known = [&](std::size_t body) {
    const Identity<b2Body>& known = current_.bodies[body];
    return known.object->GetNext() == (body > 0 ? current_.bodies[body - 1].object : nullptr) &&
           has_known_data(known) && has_known_fixtures(body);
  };
  // Newest first, so that each body is known to exist before it is read.
  if (bodies != nullptr)
    return std::all_of(bodies->rbegin(), bodies->rend(), is_known) && has_known_joints(world);
  for (std::size_t body = current_.bodies.size(); body-- > 0;)
    if (!is_known(body)) return false;
  return has_known_joints(world);
}

RWD_NEVER_INLINE void Tracker::list_fixtures_by_body() {
  make_room(first_of_body_, current_.bodies.size() + 2);
  make_room(fixtures_by_body_, current_.fixtures.size());
  first_of_body_.resize(current_.bodies.size() + 1);
  fixtures_by_body_.resize(current_.fixtures.size());
  std::size_t last = 0;
  const auto body_of = [&](const Identity<b2Fixture>& fixture) {
    return last = position_near(current_.bodies, body_in_signature(fixture.signature), last);
  };
  for (const Identity<b2Fixture>& fixture : current_.fixtures) ++first_of_body_[body_of(fixture)];
  std::partial_sum(first_of_body_.begin(), first_of_body_.end(), first_of_body_.begin());
  for (std::uint32_t i = 0; i < current_.fixtures.size(); ++i)
    fixtures_by_body_[--first_of_body_[body_of(current_.fixtures[i])]] = i;
}

template <class T>
bool Tracker::has_known_data(const Identity<T>& known) const {
  return recognition_.fixtures_and_joints == Evidence::Address ||
         user_data::are_equal(access::m_userData(*known.object), known.data);
}

bool Tracker::has_known_fixtures(std::size_t body) const {
  const Identity<b2Body>& owner = current_.bodies[body];
  const b2Fixture* next = owner.object->GetFixtureList();
  for (std::size_t i = first_of_body_[body]; i < first_of_body_[body + 1]; ++i) {
    const Identity<b2Fixture>& known = current_.fixtures[fixtures_by_body_[i]];
    if (next != known.object || !has_known_data(known) ||
        signature_of(*known.object, owner.id) != known.signature)
      return false;
    next = known.object->GetNext();
  }
  return next == nullptr;
}

bool Tracker::has_known_joints(b2World& world) const {
  b2Joint* next = world.GetJointList();
  for (auto known = current_.joints.rbegin(); known != current_.joints.rend(); ++known) {
    if (next != known->object || !has_known_data(*known) ||
        signature_of(*next, ids_) != known->signature)
      return false;
    next = next->GetNext();
  }
  return next == nullptr;
}

void Tracker::note_own_restore(b2World& world, const State& state) {
  ids_.next_ids = state.world.next_ids;
  count_restore(world);
  restores_seen_ = restore_count(world);
}

Result<> Tracker::restore(b2World& world, const State& state, const Identities& then) {
  RWD_TRY(identify_objects(world, /*for_capture=*/false));
  restore_state(world, ids_, state);
  note_own_restore(world, state);
  std::swap(current_, previous_);
  for (const auto& entry : ids_.bodies.entries()) set_mark(*entry.object, recognition_.mark);
  settle_after_restore(ids_.bodies, previous_.bodies, then.bodies, current_.bodies);
  settle_after_restore(ids_.fixtures, previous_.fixtures, then.fixtures, current_.fixtures);
  settle_after_restore(ids_.joints, previous_.joints, then.joints, current_.joints);
  return {};
}

}  // namespace rwd
