#include "box2d2/live/fields.h"
#include "box2d2/world/build.h"
#include "box2d2/world/owned_world.h"

namespace rwd {
namespace {

using namespace fields;

bool is_gear_on(b2Joint& joint, auto is_meant) {
  if (joint.GetType() != e_gearJoint) return false;
  auto& gear = static_cast<b2GearJoint&>(joint);
  return is_meant(gear.GetBodyA()) || is_meant(gear.GetBodyB()) || is_meant(m_bodyC(gear)) ||
         is_meant(m_bodyD(gear));
}

bool is_geared(const OwnedWorld& owned, const b2Body& body) {
  return std::ranges::any_of(owned.ids.joints.entries(), [&](const auto& joint) {
    return is_gear_on(*joint.object, [&](const b2Body* other) { return other == &body; });
  });
}

void wake_with_neighbours(b2Body& body) {
  body.SetAwake(true);
  for (b2JointEdge* edge = body.GetJointList(); edge != nullptr; edge = edge->next) {
    edge->other->SetAwake(true);
  }
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    if (edge->contact->IsTouching()) edge->other->SetAwake(true);
  }
}

/// Destroys the bodies with ids from `first` to `last`, and every gear that depends on one.
void destroy_bodies(OwnedWorld& owned, Id first, Id last) {
  ObjectIds& ids = owned.ids;
  const auto in_range = [&](const auto& item) { return item.id >= first && item.id <= last; };
  const auto doomed = [&](const b2Body* body) {
    const Id id = ids.bodies.id_of(body).value();
    return id >= first && id <= last;
  };
  ids.joints.remove_if([&](const auto& entry) {
    b2Joint* joint = entry.object;
    const bool goes =
        doomed(joint->GetBodyA()) || doomed(joint->GetBodyB()) || is_gear_on(*joint, doomed);
    if (goes) owned.world.DestroyJoint(joint);
    return goes;
  });
  ids.fixtures.remove_if([&](const auto& entry) { return doomed(entry.object->GetBody()); });
  ids.bodies.remove_if([&](const auto& entry) {
    if (in_range(entry)) owned.world.DestroyBody(entry.object);
    return in_range(entry);
  });
  std::erase_if(owned.parked, in_range);
  std::erase_if(owned.freeze_requests, in_range);
}

bool spawn_ball(OwnedWorld& owned, const Command& command) {
  if (owned.ids.bodies.size() >= owned.settings.body_cap) return false;
  b2Body& ball = add_body(owned.world, owned.ids, owned.ids.next_ids.body++,
                          {.position = command.vector, .linear_velocity = command.velocity});
  add_fixture(ball, owned.ids, {.radius = command.scalar, .shape = ShapeKind::Circle}, {},
              owned.settings);
  return true;
}

template <class Joint>
bool drive(b2Joint& joint, float speed) {
  static_cast<Joint&>(joint).EnableMotor(true);
  static_cast<Joint&>(joint).SetMotorSpeed(speed);
  joint.GetBodyA()->SetAwake(true);
  joint.GetBodyB()->SetAwake(true);
  return true;
}

bool set_motor(b2Joint* joint, float speed) {
  switch (joint != nullptr ? joint->GetType() : e_unknownJoint) {
    case e_revoluteJoint:
      return drive<b2RevoluteJoint>(*joint, speed);
    case e_prismaticJoint:
      return drive<b2PrismaticJoint>(*joint, speed);
    case e_wheelJoint:
      return drive<b2WheelJoint>(*joint, speed);
    default:
      return false;
  }
}

bool request_freeze(OwnedWorld& owned, Id id, bool frozen) {
  if (OwnedWorld::FreezeRequest* earlier = find_id(owned.freeze_requests, id)) {
    earlier->frozen = frozen;
  } else {
    owned.freeze_requests.insert(
        std::ranges::upper_bound(owned.freeze_requests, id, {}, &OwnedWorld::FreezeRequest::id),
        {id, frozen});
  }
  return true;
}

bool push_parked(ParkedRow& parked, const Command& command) {
  if (command.kind == CommandKind::SetVelocity) {
    if (!command.keep_vector) parked.linear_velocity = command.vector;
    if (!command.keep_scalar) parked.angular_velocity = command.scalar;
    return true;
  }
  if (command.kind != CommandKind::Fling || parked.type != BodyType::Dynamic) return false;
  parked.linear_velocity = from_b2(to_b2(parked.linear_velocity) +
                                   parked.mass_data.inverse_mass * to_b2(command.vector));
  return true;
}

bool push(b2Body& body, const Command& command) {
  if (command.kind == CommandKind::SetVelocity) {
    if (!command.keep_vector) body.SetLinearVelocity(to_b2(command.vector));
    if (!command.keep_scalar) body.SetAngularVelocity(command.scalar);
    body.SetAwake(true);
    return body.GetType() != b2_staticBody;
  }
  if (command.kind == CommandKind::Fling)
    body.ApplyLinearImpulseToCenter(to_b2(command.vector), true);
  if (command.kind == CommandKind::Force) body.ApplyForceToCenter(to_b2(command.vector), true);
  if (command.kind == CommandKind::Torque) body.ApplyTorque(command.scalar, true);
  return body.GetType() == b2_dynamicBody;
}

bool apply_to_body(OwnedWorld& owned, b2Body& body, const Command& command) {
  ParkedRow* parked = find_id(owned.parked, command.target);
  switch (command.kind) {
    case CommandKind::Teleport:
      wake_with_neighbours(body);
      body.SetTransform(command.keep_vector ? body.GetPosition() : to_b2(command.vector),
                        command.keep_scalar ? body.GetAngle() : command.scalar);
      return true;
    case CommandKind::Freeze:
      if (parked == nullptr && (body.GetType() == b2_staticBody || is_geared(owned, body)))
        return false;
      return request_freeze(owned, command.target, true);
    case CommandKind::Unfreeze:
      return request_freeze(owned, command.target, false);
    case CommandKind::Destroy:
      destroy_bodies(owned, command.target, command.target);
      return true;
    default:
      return parked != nullptr ? push_parked(*parked, command) : push(body, command);
  }
}

void freeze(OwnedWorld& owned, Id id, b2Body& body) {
  ParkedRow parked{.id = id,
                   .linear_velocity = from_b2(body.GetLinearVelocity()),
                   .angular_velocity = body.GetAngularVelocity(),
                   .type = static_cast<BodyType>(body.GetType())};
  transfer_mass(FromEngine{}, parked.mass_data, body);
  owned.parked.insert(std::ranges::upper_bound(owned.parked, id, {}, &ParkedRow::id), parked);
  wake_with_neighbours(body);
  body.SetType(b2_staticBody);
}

void unfreeze(OwnedWorld& owned, const ParkedRow parked, b2Body& body) {
  std::erase_if(owned.parked, [&](const ParkedRow& row) { return row.id == parked.id; });
  wake_with_neighbours(body);
  body.SetType(static_cast<b2BodyType>(parked.type));
  // SetMassData would round the inertia and alter the velocity.
  transfer_mass(ToEngine{}, parked.mass_data, body);
  b2Sweep& sweep = m_sweep(body);
  sweep.c0 = sweep.c = b2Mul(body.GetTransform(), sweep.localCenter);
  body.SetLinearVelocity(to_b2(parked.linear_velocity));
  body.SetAngularVelocity(parked.angular_velocity);
}

}  // namespace

bool apply_command(OwnedWorld& owned, const Command& command) {
  switch (command.kind) {
    case CommandKind::SpawnBall:
      return spawn_ball(owned, command);
    case CommandKind::ClearSpawned:
      destroy_bodies(owned, owned.first_spawned, UINT32_MAX);
      return true;
    case CommandKind::SetMotor:
      return set_motor(owned.ids.joints.find(command.target), command.scalar);
    case CommandKind::SetGravity:
      owned.world.SetGravity(to_b2(command.vector));
      for (const auto& [id, body] : owned.ids.bodies.entries()) body->SetAwake(true);
      return true;
    default:
      b2Body* body = owned.ids.bodies.find(command.target);
      return body != nullptr && apply_to_body(owned, *body, command);
  }
}

void settle_freezes(OwnedWorld& owned) {
  for (const auto [id, frozen] : owned.freeze_requests) {
    b2Body& body = *owned.ids.bodies.find(id);
    const ParkedRow* parked = find_id(owned.parked, id);
    if (frozen && parked == nullptr) freeze(owned, id, body);
    if (!frozen && parked != nullptr) unfreeze(owned, *parked, body);
  }
  owned.freeze_requests.clear();
}

}  // namespace rwd
