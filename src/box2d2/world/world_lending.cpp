// The part of an owned world that a ring keeps as its blob.

#include <algorithm>
#include <cstring>
#include <tuple>

#include "box2d2/world/owned_world.h"
#include "box2d2/world/world.h"

namespace rwd {
namespace {

struct OwnPartHead {
  Settings settings;
  NextIds next_ids;
  Id first_spawned = 0;
  Id parked_count = 0;
};

template <class T>
void put_value(const T& value, Buffer& bytes) {
  const Bytes own = bytes_of(value);
  bytes.insert(bytes.end(), own.begin(), own.end());
}

template <class T>
T take_value(Bytes& bytes) {
  T value;
  std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
  bytes = bytes.subspan(sizeof value);
  return value;
}

/// A restore may give an object another address, but it keeps the order of Box2D's lists.
void for_each_object(b2World& world, auto visit) {
  for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    visit(body, &ObjectIds::bodies);
    for (b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr;
         fixture = fixture->GetNext())
      visit(fixture, &ObjectIds::fixtures);
  }
  for (b2Joint* joint = world.GetJointList(); joint != nullptr; joint = joint->GetNext())
    visit(joint, &ObjectIds::joints);
}

}  // namespace

b2World& World::lend() { return owned_->world; }

void World::save_own_part(Buffer& bytes) const {
  const ObjectIds& ids = owned_->ids;
  put_value(OwnPartHead{owned_->settings, ids.next_ids, owned_->first_spawned,
                        static_cast<Id>(owned_->parked.size())},
            bytes);
  for (const ParkedRow& row : owned_->parked) put_value(row, bytes);
  for_each_object(owned_->world, [&](auto* object, auto kind) {
    put_value((ids.*kind).id_of(object).value(), bytes);
  });
}

void World::load_own_part(Bytes bytes) {
  const auto head = take_value<OwnPartHead>(bytes);
  owned_->settings = head.settings;
  owned_->first_spawned = head.first_spawned;
  owned_->parked.resize(head.parked_count);
  for (ParkedRow& row : owned_->parked) row = take_value<ParkedRow>(bytes);

  std::tuple<std::vector<Register<b2Body>::Entry>, std::vector<Register<b2Fixture>::Entry>,
             std::vector<Register<b2Joint>::Entry>>
      listed;
  for_each_object(owned_->world, [&]<class T>(T* object, auto /*kind*/) {
    std::get<std::vector<typename Register<T>::Entry>>(listed).push_back(
        {take_value<Id>(bytes), object});
  });
  const auto fill = []<class T>(Register<T>& objects, auto& entries) {
    std::ranges::sort(entries, {}, &Register<T>::Entry::id);
    for (std::size_t i = 0; i < entries.size(); ++i)
      objects.put(i, entries[i].id, entries[i].object);
    objects.keep_first(entries.size());
  };
  fill(owned_->ids.bodies, std::get<0>(listed));
  fill(owned_->ids.fixtures, std::get<1>(listed));
  fill(owned_->ids.joints, std::get<2>(listed));
  owned_->ids.next_ids = head.next_ids;
  mirror_.reset();
  owned_->touches.forget();
  read_poses();
}

}  // namespace rwd
