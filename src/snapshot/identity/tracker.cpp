#include "snapshot/identity/tracker.h"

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
void add_to_register(std::span<const Identity<T>> identities, Register<T>& objects) {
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

/// Identifies objects of one kind, list by list, with the steps of matching.h.
template <class T>
class Survey {
 public:
  /// `objects` and `current` hold the known ones, and end up with those that are there now. The
  /// first `unchanged` stay as they are, and the rest move to `previous`.
  Survey(Evidence evidence, bool for_capture, std::size_t unchanged,
         std::vector<Identity<T>>& previous, std::vector<Identity<T>>& current,
         Register<T>& objects, Id& next_id)
      : evidence_(evidence),
        for_capture_(for_capture),
        unchanged_(unchanged),
        previous_(previous),
        current_(current),
        objects_(objects),
        next_id_(next_id),
        by_address_(previous, objects) {
    copy_with_room(std::span(current).subspan(unchanged), previous);
    current.resize(unchanged);
    if (evidence == Evidence::UserData) by_user_data_.offer(previous);
  }

  /// The list's objects that are younger than `end`. `look(object)` returns its Sighting.
  template <class Look>
  void add_list(T* newest, const T* end, Look look) {
    const std::span list = append_oldest_first(newest, end);
    for (Identity<T>& live : list) {
      const Sighting sighting = look(*live.object);
      live.signature = sighting.signature;
      if (evidence_ == Evidence::UserData) {
        live.id = by_user_data_.find(live);
      } else if (!sighting.is_surely_new) {
        live.id = by_address_.find(live);
      }
    }
    // A restore relinks the lists itself, so it can keep an object that is out of order. For a
    // capture ids must rise, so no object may turn out to be new while a younger one is known.
    if (for_capture_) unmatch_all_after_a_new_one(list);
    if (evidence_ == Evidence::AddressAndUserData)
      unmatch_other_user_data(list, previous_, /*may_be_swapped=*/!for_capture_);
    for (Identity<T>& live : list) {
      if (live.id == no_match) live.id = next_id_++;
    }
  }

  /// Keeps objects of `previous` whose list is not added: the young fixtures of unchanged bodies.
  void keep_if(auto is_unchanged) {
    std::ranges::copy_if(previous_, std::back_inserter(current_), is_unchanged);
  }

  void finish() {
    const std::span found = std::span(current_).subspan(unchanged_);
    if (!std::ranges::is_sorted(found, {}, &Identity<T>::id))
      std::ranges::sort(found, {}, &Identity<T>::id);
    // What stays in the register also stays in its index by address.
    const auto same = [](const auto& a, const auto& b) {
      return a.id == b.id && a.object == b.object;
    };
    const std::size_t staying =
        std::ranges::mismatch(found, objects_.entries().subspan(unchanged_), same).in1 -
        found.begin();
    objects_.keep_first(unchanged_ + staying);
    add_to_register<T>(found.subspan(staying), objects_);
  }

 private:
  std::span<Identity<T>> append_oldest_first(T* newest, const T* end) {
    const std::size_t start = current_.size();
    for (T* object = newest; object != end; object = object->GetNext())
      current_.push_back({no_match, object, access::m_userData(*object)});
    const std::span list = std::span(current_).subspan(start);
    std::ranges::reverse(list);
    return list;
  }

  Evidence evidence_;
  bool for_capture_;
  std::size_t unchanged_;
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
  add_to_register<b2Body>(current_.bodies, ids_.bodies);
  add_to_register<b2Fixture>(current_.fixtures, ids_.fixtures);
  add_to_register<b2Joint>(current_.joints, ids_.joints);
  ids_.next_ids = next_ids;
}

/// Bodies come first, since the signatures of fixtures and joints hold their ids.
void Tracker::identify_objects(b2World& world, std::size_t unchanged_bodies, bool for_capture) {
  ++version_;
  restores_seen_ = restore_count(world);
  const Id first_doubtful_fixture = by_body_.keep_bodies(unchanged_bodies);
  const Identity<b2Body> last_unchanged =
      unchanged_bodies > 0 ? current_.bodies[unchanged_bodies - 1] : Identity<b2Body>();
  const Id first_new_body = ids_.next_ids.body;

  Survey bodies(recognition_.bodies, for_capture, unchanged_bodies, previous_.bodies,
                current_.bodies, ids_.bodies, ids_.next_ids.body);
  bodies.add_list(world.GetBodyList(), last_unchanged.object, [&](b2Body& body) {
    return Sighting{.is_surely_new = !set_mark(body, recognition_.mark)};
  });
  bodies.finish();

  const std::size_t unchanged_fixtures =
      unchanged_bodies == 0 ? 0
                            : std::ranges::lower_bound(current_.fixtures, first_doubtful_fixture,
                                                       {}, &Identity<b2Fixture>::id) -
                                  current_.fixtures.begin();
  Survey fixtures(recognition_.fixtures_and_joints, for_capture, unchanged_fixtures,
                  previous_.fixtures, current_.fixtures, ids_.fixtures, ids_.next_ids.fixture);
  fixtures.keep_if([&](const Identity<b2Fixture>& fixture) {
    return unchanged_bodies > 0 && body_in_signature(fixture.signature) <= last_unchanged.id;
  });
  for (const Identity<b2Body>& body : std::span(current_.bodies).subspan(unchanged_bodies)) {
    fixtures.add_list(body.object->GetFixtureList(), nullptr, [&](b2Fixture& fixture) {
      return Sighting{signature_of(fixture, body.id), body.id >= first_new_body};
    });
  }
  fixtures.finish();

  Survey joints(recognition_.fixtures_and_joints, for_capture, 0, previous_.joints, current_.joints,
                ids_.joints, ids_.next_ids.joint);
  joints.add_list(world.GetJointList(), nullptr,
                  [&](b2Joint& joint) { return Sighting{signature_of(joint, ids_)}; });
  joints.finish();
}

Result<> Tracker::identify(b2World& world) {
  RWD_TRY(check_between_steps(world));
  const std::size_t unchanged = count_unchanged_bodies(count_bodies_in_place(world), nullptr);
  if (!are_all_bodies(world, unchanged) || !has_known_joints(world))
    identify_objects(world, unchanged, /*for_capture=*/true);
  return {};
}

bool Tracker::is_up_to_date(b2World& world, const std::vector<std::uint32_t>* bodies) {
  const std::size_t in_place = count_bodies_in_place(world);
  return are_all_bodies(world, in_place) && count_unchanged_bodies(in_place, bodies) == in_place &&
         has_known_joints(world);
}

/// Whether that many are all the known bodies, and all the world's.
bool Tracker::are_all_bodies(b2World& world, std::size_t body_count) const {
  return restores_seen_ == restore_count(world) && body_count == current_.bodies.size() &&
         std::cmp_equal(body_count, world.GetBodyCount());
}

/// New bodies go to the young end. So if a known body is at its old position, all older ones are
/// known too.
std::size_t Tracker::count_bodies_in_place(b2World& world) const {
  if (restores_seen_ != restore_count(world)) return 0;
  const auto is_in_place = [&](b2Body& body, std::size_t position) {
    return position < current_.bodies.size() && &body == current_.bodies[position].object &&
           (access::m_flags(body) & recognition_.mark) != 0;
  };
  std::size_t count = world.GetBodyCount();
  for (b2Body* body = world.GetBodyList(); count > 0 && !is_in_place(*body, count - 1); --count)
    body = body->GetNext();
  return count;
}

/// How many of the oldest bodies also have their known user data and fixtures. All that are not in
/// `only` are taken on trust. If the list was relinked, none counts.
RWD_FLATTEN std::size_t Tracker::count_unchanged_bodies(std::size_t in_place,
                                                        const std::vector<std::uint32_t>* only) {
  if (in_place == 0) return 0;
  by_body_.complete(current_);
  std::size_t count = in_place;
  // Newest first, so that each body is known to exist before it is read.
  for (std::size_t i = only != nullptr ? only->size() : in_place; i-- > 0;) {
    const std::size_t body = only != nullptr ? (*only)[i] : i;
    const Identity<b2Body>& known = current_.bodies[body];
    if (known.object->GetNext() != (body > 0 ? current_.bodies[body - 1].object : nullptr))
      return 0;
    if (!has_known_data(known) || !has_known_fixtures(body)) count = body;
  }
  return count;
}

template <class T>
bool Tracker::has_known_data(const Identity<T>& known) const {
  return recognition_.fixtures_and_joints == Evidence::Address ||
         user_data::are_equal(access::m_userData(*known.object), known.data);
}

bool Tracker::has_known_fixtures(std::size_t body) const {
  const Identity<b2Body>& owner = current_.bodies[body];
  const b2Fixture* next = owner.object->GetFixtureList();
  for (const Identity<b2Fixture>& known : by_body_.of(body)) {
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
  RWD_TRY(check_between_steps(world));
  // Each survivor's user data is written back below, so all of it is read anew.
  identify_objects(world, 0, /*for_capture=*/false);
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
