#include "box2d2/identity/serial.h"

#include <atomic>
#include <chrono>

#include "base/hash.h"
#include "box2d2/identity/side_notes.h"
#include "box2d2/live/convert.h"
#include "box2d2/live/joint_fields.h"
#include "box2d2/live/spare_bytes.h"
#include "box2d2/live/world_tag.h"

namespace rwd {
namespace {

using namespace access;

static_assert(fixtures_carry_serials == spare_bytes::exist);

constinit std::atomic<Serial> serials_used = 0;

/// In a joint's `m_index`, it says that the side note is this joint's. The constructor sets the
/// index to 0, and `b2World::Dump` to the joint's position in the list.
constexpr int32 joint_mark = INT32_MAX;

b2World& world_of(b2Fixture& fixture) { return *fixture.GetBody()->GetWorld(); }
b2World& world_of(b2Joint& joint) { return *joint.GetBodyA()->GetWorld(); }

std::uint64_t seal_of(b2Fixture& fixture) {
  const b2Shape& shape = *fixture.GetShape();
  return hash(bytes_of(std::array<std::uint64_t, 3>{numbered(*fixture.GetBody()),
                                                    reinterpret_cast<std::uintptr_t>(&shape),
                                                    static_cast<std::uint64_t>(kind_of(shape))}));
}

std::uint64_t seal_of(b2Joint& joint) {
  JointRow row;
  read_joint(row, joint);
  const std::array<std::uint64_t, 4> links{numbered(*joint.GetBodyA()), numbered(*joint.GetBodyB()),
                                           static_cast<std::uint64_t>(row.type),
                                           row.collide_connected ? 1U : 0U};
  return hash(bytes_of(links), hash(bytes_of(std::array{row.local_anchor_a, row.local_anchor_b})));
}

/// A joint that is in no list. It stands before the first one, where only DestroyJoint looks, until
/// CreateJoint takes it away. While it is there, no joint is new, and its `m_next` follows the
/// youngest that is left.
b2Joint* sentinel_of(b2World& world) {
  b2Joint*& sentinel = tag_of(world).sentinel;
  if (sentinel == nullptr) {
    b2FrictionJointDef def;
    def.bodyA = world.GetBodyList();  // Its two bodies only have to differ.
    sentinel = OpenJoint::Create(&def, world.GetContactManager().m_allocator);
  }
  return sentinel;
}

/// For a joint whose mark a dump may have overwritten. The old joints' notes are in the order of
/// their ages: it must come after the one before it, and not after the youngest that can be left.
bool fits_its_note(b2Joint& joint, std::uint64_t& last_order, std::uint64_t highest_order) {
  const SideNote& note = side_note(world_of(joint), &joint);
  return note.serial != 0 && note.seal == seal_of(joint) && note.order <= highest_order &&
         std::exchange(last_order, note.order) < note.order;
}

// A block that has just been freed still has its links, unless a debug build has filled it with a
// byte that makes every count negative.

bool is_alive(b2Body* body) {
  return body != nullptr && m_fixtureCount(*body) >= 0 &&
         body == (m_prev(*body) != nullptr ? m_prev(*body)->GetNext()
                                           : body->GetWorld()->GetBodyList());
}

bool is_alive(b2Fixture* fixture) {
  if (fixture == nullptr || m_proxyCount(*fixture) < 0 || !is_alive(fixture->GetBody()))
    return false;
  const b2Fixture* next = fixture->GetBody()->GetFixtureList();
  while (next != nullptr && next != fixture) next = next->GetNext();
  return next != nullptr;
}

bool is_alive(b2Joint* joint) {
  if (joint == nullptr || m_index(*joint) < 0) return false;
  b2Body* const body = m_edgeB(*joint).other;
  const b2JointEdge* edge = is_alive(body) ? body->GetJointList() : nullptr;
  while (edge != nullptr && edge->joint != joint) edge = edge->next;
  return edge != nullptr;
}

}  // namespace

Serial new_serials(std::size_t count) {
  // Another copy of this library in the process counts from elsewhere: the preload's, or that of a
  // plug-in that has been loaded again, maybe at the same address.
  static const Serial first =
      1 +
      (hash(bytes_of(&serials_used), std::chrono::steady_clock::now().time_since_epoch().count()) >>
       17U);
  return first + serials_used.fetch_add(count, std::memory_order_relaxed);
}

Serial serial_of(b2Body& body) {
  if constexpr (spare_bytes::exist) return spare_bytes::read(body);
  return spare_bytes::is_marked(body) ? side_note(*body.GetWorld(), &body).serial : 0;
}

Serial serial_of(b2Fixture& fixture) {
  if constexpr (spare_bytes::exist) return spare_bytes::read(fixture);
  const SideNote& note = side_note(world_of(fixture), &fixture);
  return note.seal == seal_of(fixture) ? note.serial : 0;
}

Serial serial_of(b2Joint& joint) {
  return m_index(joint) == joint_mark ? side_note(world_of(joint), &joint).serial : 0;
}

void set_serial(b2Body& body, Serial serial) {
  if constexpr (spare_bytes::exist) return spare_bytes::write(body, serial);
  spare_bytes::mark(body);
  write_side_note(*body.GetWorld(), &body, serial, 0);
}

void set_serial(b2Fixture& fixture, Serial serial) {
  if constexpr (spare_bytes::exist) return spare_bytes::write(fixture, serial);
  write_side_note(world_of(fixture), &fixture, serial, seal_of(fixture));
}

void set_serial(b2Joint& joint, Serial serial) {
  m_index(joint) = joint_mark;
  write_side_note(world_of(joint), &joint, serial, seal_of(joint));
}

void number_joints(b2World& world) {
  b2Joint* const newest = world.GetJointList();
  b2Joint* const sentinel = tag_of(world).sentinel;
  const b2Joint* const youngest_left =
      sentinel != nullptr ? std::exchange(m_next(*sentinel), newest) : nullptr;
  if (newest == nullptr) return;
  const bool is_none_new = m_prev(*newest) != nullptr;
  b2Joint* oldest_unmarked = nullptr;
  bool shows_dump = false;
  for (b2Joint* next = newest; next != nullptr && m_index(*next) != joint_mark;
       next = next->GetNext()) {
    oldest_unmarked = next;
    shows_dump = shows_dump || m_index(*next) > 0;
  }
  m_prev(*newest) = nullptr;
  std::uint64_t last_order = 0;
  const std::uint64_t highest_order =
      shows_dump && youngest_left != nullptr ? side_note(world, youngest_left).order : 0;
  for (b2Joint* next = oldest_unmarked; next != nullptr; next = m_prev(*next)) {
    // The dump has given 0 to the newest joint that it saw.
    const bool is_old =
        is_none_new || (shows_dump && fits_its_note(*next, last_order, highest_order));
    shows_dump = is_old && m_index(*next) > 0;
    if (is_old) {
      m_index(*next) = joint_mark;
    } else {
      set_serial(*next, new_serials());
    }
  }
  m_prev(*newest) = sentinel_of(world);
  m_next(*m_prev(*newest)) = newest;
}

Serial numbered_world(b2World& world) {
  Serial& serial = tag_of(world).serial;
  if (serial == 0) serial = new_serials();
  return serial;
}

void forget_object(const b2Body* body) {
  auto* const object = const_cast<b2Body*>(body);
  if (!is_alive(object)) return;
  set_serial(*object, new_serials());
  ++tag_of(*object->GetWorld()).forgotten;
}

void forget_object(const b2Fixture* fixture) {
  auto* const object = const_cast<b2Fixture*>(fixture);
  if (!is_alive(object)) return;
  set_serial(*object, new_serials());
  ++tag_of(world_of(*object)).forgotten;
}

void forget_object(const b2Joint* joint) {
  auto* const object = const_cast<b2Joint*>(joint);
  if (!is_alive(object)) return;
  side_note(world_of(*object), joint).serial = new_serials();
  ++tag_of(world_of(*object)).forgotten;
}

}  // namespace rwd
