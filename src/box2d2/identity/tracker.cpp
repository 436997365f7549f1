#include "box2d2/identity/tracker.h"

#include "box2d2/identity/serial.h"
#include "box2d2/live/access.h"
#include "box2d2/live/world_tag.h"
#include "system/compiler.h"

namespace rwd {
namespace {

/// How often objects have been replaced elsewhere than at the young end of a list.
std::uint32_t upheavals_of(b2World& world) {
  const WorldTag& tag = tag_of(world);
  return tag.restores + tag.forgotten;
}

std::int32_t chain_length_of(const auto& /*object*/) { return 0; }

std::int32_t chain_length_of(const b2Fixture& fixture) {
  const b2Shape& shape = *fixture.GetShape();
  return shape.m_type == b2Shape::e_chain ? static_cast<const b2ChainShape&>(shape).m_count : 0;
}

/// Identifies the objects of one kind, list by list.
template <class T>
class Survey {
 public:
  /// `objects` and `current` hold the known ones, and end up with those that are there now. The
  /// first `unchanged` stay as they are, and the rest move to `previous`.
  Survey(std::size_t unchanged, std::vector<Identity<T>>& previous, SerialIndex<T>& index,
         std::vector<Identity<T>>& current, Register<T>& objects, Id& next_id)
      : unchanged_(unchanged),
        previous_(previous),
        index_(index),
        current_(current),
        objects_(objects),
        next_id_(next_id) {
    copy_with_room(std::span(current).subspan(unchanged), previous);
    current.resize(unchanged);
    index.start(previous);
  }

  /// The list's objects that are younger than `end`. A list of fixtures is that of `body`.
  void add_list(T* newest, const T* end, Id body = 0) {
    const std::size_t start = current_.size();
    for (T* object = newest; object != end; object = object->GetNext())
      current_.push_back({.body = body, .object = object, .data = access::m_userData(*object)});
    const std::span list = std::span(current_).subspan(start);
    std::ranges::reverse(list);
    for (Id least = 0; Identity<T> & live : list) {
      live.serial = numbered(*live.object);
      live.chain_length = chain_length_of(*live.object);
      const std::size_t row = index_.find(live.serial);
      const bool keeps_id = row != no_row && previous_[row].id >= least &&
                            previous_[row].body == body &&
                            previous_[row].chain_length == live.chain_length;
      live.id = keeps_id ? previous_[row].id : next_id_++;
      least = live.id + 1;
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
    for (std::size_t i = unchanged_; i < current_.size(); ++i)
      objects_.put(i, current_[i].id, current_[i].object);
    objects_.keep_first(current_.size());
  }

 private:
  std::size_t unchanged_;
  const std::vector<Identity<T>>& previous_;
  SerialIndex<T>& index_;
  std::vector<Identity<T>>& current_;
  Register<T>& objects_;
  Id& next_id_;
};

template <class T>
void take_restored_rows(const std::vector<Identity<T>>& saved, const Register<T>& objects,
                        std::size_t first, std::vector<Identity<T>>& current) {
  make_room(current, saved.size());
  current.resize(first);
  for (std::size_t row = first; row < saved.size(); ++row) {
    Identity<T>& identity = current.emplace_back(saved[row]);
    identity.object = objects.entries()[row].object;
    identity.data = access::m_userData(*identity.object);
  }
}

}  // namespace

Unmoved Tracker::identify(b2World& world, Trust trust) {
  const std::size_t unchanged = count_unchanged_bodies(count_bodies_in_place(world), trust);
  if (has_only_known_bodies(world, unchanged) && has_known_joints(world)) return all_unmoved;
  return identify_young_objects(world, unchanged);
}

bool Tracker::is_up_to_date(b2World& world, Trust trust) {
  const std::size_t in_place = count_bodies_in_place(world);
  return has_only_known_bodies(world, in_place) &&
         count_unchanged_bodies(in_place, trust) == in_place && has_known_joints(world);
}

/// A new fixture goes to the front of its body's list.
RWD_FLATTEN bool Tracker::knows_newest_fixtures(std::size_t bodies) {
  by_body_.complete(current_);
  for (std::size_t body = 0; body < std::min(bodies, current_.bodies.size()); ++body) {
    b2Fixture* newest = current_.bodies[body].object->GetFixtureList();
    const std::span known = by_body_.of(body);
    if (newest != nullptr && (known.empty() || serial_of(*newest) != known[0].serial)) return false;
  }
  return true;
}

std::size_t Tracker::count_fixtures_before(Id fixture) const {
  return std::ranges::lower_bound(current_.fixtures, fixture, {}, &Identity<b2Fixture>::id) -
         current_.fixtures.begin();
}

Unmoved Tracker::identify_young_objects(b2World& world, std::size_t unchanged_bodies) {
  ++ids_version_;
  upheavals_seen_ = upheavals_of(world);
  auto& [body_index, fixture_index, joint_index] = indexes_;
  const Id first_doubtful_fixture = by_body_.keep_bodies(unchanged_bodies);
  const Identity<b2Body> last_unchanged =
      unchanged_bodies > 0 ? current_.bodies[unchanged_bodies - 1] : Identity<b2Body>();

  Survey bodies(unchanged_bodies, previous_.bodies, body_index, current_.bodies, ids_.bodies,
                ids_.next_ids.body);
  bodies.add_list(world.GetBodyList(), last_unchanged.object);
  bodies.finish();

  const std::size_t unchanged_fixtures =
      unchanged_bodies == 0 ? 0 : count_fixtures_before(first_doubtful_fixture);
  Survey fixtures(unchanged_fixtures, previous_.fixtures, fixture_index, current_.fixtures,
                  ids_.fixtures, ids_.next_ids.fixture);
  fixtures.keep_if([&](const Identity<b2Fixture>& fixture) {
    return unchanged_bodies > 0 && fixture.body <= last_unchanged.id;
  });
  for (const Identity<b2Body>& body : std::span(current_.bodies).subspan(unchanged_bodies))
    fixtures.add_list(body.object->GetFixtureList(), nullptr, body.id);
  fixtures.finish();

  number_joints(world);
  Survey joints(0, previous_.joints, joint_index, current_.joints, ids_.joints,
                ids_.next_ids.joint);
  joints.add_list(world.GetJointList(), nullptr);
  joints.finish();
  const Unmoved unchanged{unchanged_bodies, unchanged_fixtures};
  steady_rows_ = fewer(steady_rows_, unchanged);
  return unchanged;
}

bool Tracker::knows_old_objects(b2World& world) const {
  return upheavals_seen_ == upheavals_of(world);
}

bool Tracker::has_only_known_bodies(b2World& world, std::size_t unchanged) const {
  return knows_old_objects(world) && unchanged == current_.bodies.size() &&
         std::cmp_equal(unchanged, world.GetBodyCount());
}

/// New bodies go to the young end. So if a known body is at its old position, all older ones are
/// known too.
std::size_t Tracker::count_bodies_in_place(b2World& world) const {
  if (!knows_old_objects(world)) return 0;
  const auto is_in_place = [&](b2Body& body, std::size_t position) {
    return position < current_.bodies.size() && serial_of(body) == current_.bodies[position].serial;
  };
  std::size_t count = world.GetBodyCount();
  for (b2Body* body = world.GetBodyList(); count > 0 && !is_in_place(*body, count - 1); --count)
    body = body->GetNext();
  return count;
}

/// How many of the oldest bodies also have their known fixtures.
RWD_FLATTEN std::size_t Tracker::count_unchanged_bodies(std::size_t in_place, Trust trust) {
  if (in_place == 0) return 0;
  by_body_.complete(current_);
  std::size_t count = in_place;
  const auto check = [&](std::size_t body) {
    if (take_user_data(current_.bodies[body]))
      steady_rows_.bodies = std::min(steady_rows_.bodies, body);
    if (!has_known_fixtures(body)) count = std::min(count, body);
  };
  for (const std::size_t body : trust.but_for)
    if (body < in_place) check(body);
  for (std::size_t body = trust.bodies; body < in_place; ++body) check(body);
  return count;
}

/// Returns whether it has changed.
template <class T>
bool Tracker::take_user_data(Identity<T>& known) {
  const UserData<T>& live = access::m_userData(*known.object);
  if (user_data::are_equal(live, known.data)) return false;
  known.data = live;
  return true;
}

bool Tracker::has_known_fixtures(std::size_t body) {
  const b2Fixture* next = current_.bodies[body].object->GetFixtureList();
  for (Identity<b2Fixture>& known : by_body_.of(body)) {
    if (next != known.object || serial_of(*known.object) != known.serial ||
        (known.chain_length != 0 && known.chain_length != chain_length_of(*next)))
      return false;
    if (take_user_data(known)) {
      const std::size_t row = count_fixtures_before(known.id);
      current_.fixtures[row] = known;
      steady_rows_.fixtures = std::min(steady_rows_.fixtures, row);
    }
    next = known.object->GetNext();
  }
  return next == nullptr;
}

bool Tracker::has_known_joints(b2World& world) {
  number_joints(world);
  b2Joint* next = world.GetJointList();
  for (auto known = current_.joints.rbegin(); known != current_.joints.rend(); ++known) {
    if (next != known->object || serial_of(*next) != known->serial) return false;
    take_user_data(*known);
    next = next->GetNext();
  }
  return next == nullptr;
}

void Tracker::restore(b2World& world, const State& state, const Identities& saved,
                      Changes& changes) {
  restorer_.restore(world, state, saved, Keep::All, ids_, changes);
  take_restored(world, saved, {});
  take_restored_rows(saved.joints, ids_.joints, 0, current_.joints);
}

std::optional<Unmoved> Tracker::whole_bodies(Unmoved shared, const Identities& saved) {
  const Unmoved all{current_.bodies.size(), current_.fixtures.size()};
  shared = fewer(shared, all);
  if (shared == all && all == Unmoved{saved.bodies.size(), saved.fixtures.size()}) return all;
  if (!fixtures_carry_serials) return {};  // Their side notes are written all at once.
  by_body_.complete(current_);
  for (Unmoved before = all_unmoved; std::exchange(before, shared) != shared;) {
    for (const Identities* side : {&std::as_const(current_), &saved}) {
      for (const Identity<b2Fixture>& fixture :
           std::span(side->fixtures).subspan(shared.fixtures)) {
        while (shared.bodies > 0 && current_.bodies[shared.bodies - 1].id >= fixture.body)
          --shared.bodies;
      }
    }
    shared.fixtures =
        std::min(shared.fixtures, count_fixtures_before(by_body_.keep_bodies(shared.bodies)));
  }
  return shared;
}

void Tracker::restore_young(b2World& world, const State& state, const Identities& saved,
                            Unmoved old, const Part& part, Changes& changes) {
  restorer_.restore_young(world, state, saved, old, part, ids_, changes);
  take_restored(world, saved, old);
}

void Tracker::take_restored(b2World& world, const Identities& saved, Unmoved old) {
  ++ids_version_;
  upheavals_seen_ = upheavals_of(world);
  steady_rows_ = fewer(steady_rows_, old);
  by_body_.keep_bodies(std::min(old.bodies, by_body_.body_count()));
  take_restored_rows(saved.bodies, ids_.bodies, old.bodies, current_.bodies);
  take_restored_rows(saved.fixtures, ids_.fixtures, old.fixtures, current_.fixtures);
}

}  // namespace rwd
