#include "box2d3/snapshot/handles.h"

#include <box2d/box2d.h>

#include "rwd/recorder.h"

#include "box2d3/live/live_world.h"

namespace rwd {
namespace box2d3 {
namespace {

template <class Id>
Id handle_in(WorldHandle world, std::size_t slot, std::uint16_t generation) {
  if (world.index1 == 0) return {};
  return {static_cast<std::int32_t>(slot + 1), static_cast<std::uint16_t>(world.index1 - 1),
          generation};
}

template <class Id>
void list_of_type(const Restored& restored, ObjectTypeIndex type, WorldHandle world,
                  WorldHandle origin, ObjectChanges<Id>& changes) {
  const auto handle = [](WorldHandle in, const ObjectNote& note) {
    return handle_in<Id>(in, note.slot, note.identity.generation());
  };
  changes.destroyed.clear();
  changes.revived.clear();
  for (const ObjectNote& note : restored.destroyed)
    if (note.type == type) changes.destroyed.push_back({handle(world, note), note.user_data});
  for (const ObjectNote& note : restored.revived)
    if (note.type == type)
      changes.revived.push_back({handle(world, note), handle(origin, note), note.user_data});
}

template <class Id>
void forget_object(Id id, ObjectTypeIndex type, bool (*is_valid)(Id), b2WorldId (*world_of)(Id)) {
  if (is_valid(id)) LiveWorld(handle_of(world_of(id))).forget(type, id.index1 - 1);
}

}  // namespace

WorldHandle handle_of(b2WorldId world) { return {world.index1, world.generation}; }
bool allows_workers(const RollbackOptions& options) { return options.allow_workers; }

void list_changes(const Restored& restored, WorldHandle world, WorldHandle origin,
                  Changes& changes) {
  list_of_type(restored, of_bodies, world, origin, changes.bodies);
  list_of_type(restored, of_shapes, world, origin, changes.shapes);
  list_of_type(restored, of_joints, world, origin, changes.joints);
}

std::string ask_name(const RecorderOptions& options, WorldHandle world, std::size_t slot,
                     std::uint16_t generation) {
  const auto body = handle_in<b2BodyId>(world, slot, generation);
  return b2Body_IsValid(body) ? options.name_body(body) : "";
}

}  // namespace box2d3

// NOLINTBEGIN(readability-convert-member-functions-to-static)
void Snapshot::forget(b2BodyId body) {
  box2d3::forget_object(body, box2d3::of_bodies, b2Body_IsValid, b2Body_GetWorld);
}
void Snapshot::forget(b2ShapeId shape) {
  box2d3::forget_object(shape, box2d3::of_shapes, b2Shape_IsValid, b2Shape_GetWorld);
}
void Snapshot::forget(b2JointId joint) {
  box2d3::forget_object(joint, box2d3::of_joints, b2Joint_IsValid, b2Joint_GetWorld);
}
void Rollback::forget(b2BodyId body) { Snapshot().forget(body); }
void Rollback::forget(b2ShapeId shape) { Snapshot().forget(shape); }
void Rollback::forget(b2JointId joint) { Snapshot().forget(joint); }
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace rwd
