#include "box2d2/live/linked_build.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <optional>

#include "base/fail.h"
#include "base/never_destroyed.h"
#include "box2d2/live/access.h"
#include "box2d2/live/convert.h"
#include "box2d2/live/spare_bytes.h"
#include "box2d2/state/box2d_settings.h"
#include "math/trigonometry.h"
#include "run/float_mode.h"

// The library tells nothing about itself, and even b2_version is wrong. So each check has it do a
// small job, and looks at where it read and wrote. Each relies only on what those before it have
// found to fit.

namespace rwd {
namespace {

/// An object with zeroed room behind it, for a library that believes it to be larger.
template <class T>
struct Roomy {
  T object{};
  std::array<std::byte, 4096> room{};

  /// The offset of the first word that holds `value`.
  template <class Value>
  [[nodiscard]] std::size_t find(const Value& value) const {
    const auto* bytes = reinterpret_cast<const std::byte*>(this);
    std::size_t offset = 0;
    while (offset + sizeof value < sizeof *this &&
           std::memcmp(bytes + offset, static_cast<const void*>(&value), sizeof value) != 0)
      offset += 4;
    return offset;
  }
};

/// Nothing, if all fits.
using Misfit = std::optional<std::string>;

template <class Value>
Misfit compare_setting(std::string_view setting, const Value& linked, const Value& compiled) {
  if (linked == compiled) return std::nullopt;
  return fmt::format("its {} is {}, not {}", setting, linked, compiled);
}

constexpr const char* too_old = "it is older than 2.4.1";

/// The tree puts a margin of a tenth of a metre around what it holds.
Misfit check_length_unit() {
  b2DynamicTree tree;
  const float margin = tree.GetFatAABB(tree.CreateProxy({{0, 0}, {0, 0}}, nullptr)).upperBound.x;
  if (margin == b2_aabbExtension) return {};
  return fmt::format(
      "its b2_lengthUnitsPerMeter is {:g}, not {:g}, or its b2_aabbExtension is edited",
      margin * 10, box2d_settings().length_unit);
}

/// Whether the library looks for `field`, which follows the definition's user data, where we put
/// it. `echo` has it make an object, and returns the value that it has read.
///
/// Larger user data lies over the field, and to copy a std::string from our value would crash. So
/// the value is first tried at each place further on, from the far end.
template <class Def>
bool is_read_in_place(Roomy<Def>& def, const float& field, auto echo) {
  constexpr float value = 3;
  auto* const start = reinterpret_cast<std::byte*>(&def);
  std::byte* const place = start + (reinterpret_cast<const std::byte*>(&field) - start);
  std::fill(place, start + sizeof def, std::byte{});
  for (int shift = 1024; shift >= 0; shift -= int{sizeof value}) {
    std::memcpy(place + shift, &value, sizeof value);
    if (echo() == value) return shift == 0;
    std::memset(place + shift, 0, sizeof value);
  }
  return false;
}

Misfit check_user_data(b2World& world) {
  Roomy<b2BodyDef> body_def;
  const auto echo_gravity_scale = [&] {
    b2Body* body = world.CreateBody(&body_def.object);
    const float scale = body->GetGravityScale();
    world.DestroyBody(body);
    return scale;
  };
  if (!is_read_in_place(body_def, body_def.object.gravityScale, echo_gravity_scale))
    return "its b2BodyUserData has another size";

  b2Body* body = world.CreateBody(&body_def.object);
  const b2CircleShape circle;
  Roomy<b2FixtureDef> fixture_def;
  fixture_def.object.shape = &circle;
  const auto echo_friction = [&] {
    b2Fixture* fixture = body->CreateFixture(&fixture_def.object);
    const float friction = fixture->GetFriction();
    body->DestroyFixture(fixture);
    return friction;
  };
  if (!is_read_in_place(fixture_def, fixture_def.object.friction, echo_friction))
    return "its b2FixtureUserData has another size";
  // Before 2.4.1, no restitution threshold stood before the density.
  fixture_def.object.density = 5;
  if (body->CreateFixture(&fixture_def.object)->GetDensity() != 5) return too_old;

  Roomy<b2FrictionJointDef> hinge;
  hinge.object.Initialize(body, world.CreateBody(&body_def.object), {0, 0});
  const bool fits = hinge.object.bodyA == body;
  // The library may have written over user data that has a destructor.
  std::construct_at(&hinge.object);
  return fits ? Misfit() : "its b2JointUserData has another size";
}

/// In 2.4.2 a gear has a tolerance after its ratio. 2.4.1 has the impulse there, which starts at 0.
Misfit check_version(b2World& world) {
  b2BodyDef body_def;
  b2RevoluteJointDef hinge;
  hinge.bodyA = world.CreateBody(&body_def);
  body_def.type = b2_dynamicBody;
  b2GearJointDef gear_def;
  gear_def.bodyA = hinge.bodyB = world.CreateBody(&body_def);
  gear_def.joint1 = world.CreateJoint(&hinge);
  gear_def.bodyB = hinge.bodyB = world.CreateBody(&body_def);
  gear_def.joint2 = world.CreateJoint(&hinge);
  const auto& gear = *static_cast<b2GearJoint*>(world.CreateJoint(&gear_def));
  const float* after_ratio = &access::m_ratio(gear) + 1;
  const auto version = [](bool has_tolerance) {
    return std::string_view(has_tolerance ? "2.4.2" : "2.4.1");
  };
  return compare_setting("version", version(*after_ratio != 0),
                         version(after_ratio != &access::m_impulse(gear)));
}

/// A polygon's normals follow its vertices, and a box's first one points down.
Misfit check_polygon_vertices() {
  Roomy<b2PolygonShape> polygon;
  std::ranges::fill(polygon.object.m_vertices, b2Vec2(0, 0));
  std::ranges::fill(polygon.object.m_normals, b2Vec2(0, 0));
  polygon.object.SetAsBox(2, 2);
  const std::size_t vertex_bytes = polygon.find(b2Vec2(0, -1)) - polygon.find(b2Vec2(-2, -2));
  return compare_setting<std::size_t>("b2_maxPolygonVertices", vertex_bytes / sizeof(b2Vec2),
                                      b2_maxPolygonVertices);
}

/// At these angles Rewind's sine gives the second nearest float, so no other sine is likely to
/// agree with it on all three.
Misfit check_maths(b2Body& body) {
  const bool is_portable =
      std::ranges::all_of(std::array{0.786587775F, 0.792815626F, 3.92741156F}, [&](float angle) {
        body.SetTransform({0, 0}, angle);
        return body.GetTransform().q.s == rwd_math::sine_and_cosine(angle).sine;
      });
  if (is_portable == box2d_settings().portable_math) return {};
  return is_portable ? "it has rwd_portable_math" : "it lacks rwd_portable_math";
}

/// `make` and `destroy` deal with one object, and the next one gets its block. A constructor that
/// writes to the spare bytes shows that an edited Box2D has a member there.
bool has_room_for_serial(auto make, auto destroy) {
  constexpr Serial serial = 0x1234'5678'9abc;
  constexpr std::uint32_t freed_in_debug_build = 0xfdfd'fdfd;
  auto* const first = make();
  if (!spare_bytes::has_stock_layout(*first)) return false;
  spare_bytes::write(*first, serial);
  destroy(first);
  const auto* const second = make();
  if (spare_bytes::read(*second) != 0) return false;
  const std::uint32_t left = spare_bytes::low_part(*second);
  return second != first || left == static_cast<std::uint32_t>(serial) ||
         left == freed_in_debug_build;
}

Misfit check_spare_bytes(b2World& world) {
  const b2BodyDef def;
  const b2CircleShape circle;
  b2Body* const body = world.CreateBody(&def);
  if constexpr (spare_bytes::exist) {
    if (!has_room_for_serial([&] { return world.CreateBody(&def); },
                             [&](b2Body* gone) { world.DestroyBody(gone); }))
      return "its b2Body has a member after m_fixtureCount, where Rewind keeps a serial number";
    if (!has_room_for_serial([&] { return body->CreateFixture(&circle, 0); },
                             [&](b2Fixture* gone) { body->DestroyFixture(gone); }))
      return "its b2Fixture has a member after m_density or m_restitutionThreshold, where Rewind "
             "keeps a serial number";
  }
  b2FrictionJointDef hinge;
  hinge.Initialize(body, world.CreateBody(&def), {0, 0});
  b2Joint* const joint = world.CreateJoint(&hinge);
  access::m_index(*joint) = 1;
  world.DestroyJoint(joint);
  if (access::m_index(*world.CreateJoint(&hinge)) == 0) return {};
  return "a new b2Joint's m_index is not 0";
}

Misfit check_body_flags(b2World& world) {
  using namespace access;
  const std::array flags{std::pair(&b2BodyDef::awake, body_awake),
                         std::pair(&b2BodyDef::allowSleep, body_may_sleep),
                         std::pair(&b2BodyDef::bullet, body_bullet),
                         std::pair(&b2BodyDef::fixedRotation, body_fixed_rotation),
                         std::pair(&b2BodyDef::enabled, body_enabled)};
  b2BodyDef def;
  def.type = b2_dynamicBody;
  for (const auto& [chosen, flag] : flags) {
    for (const auto& [option, ignored] : flags) def.*option = option == chosen;
    if (m_flags(*world.CreateBody(&def)) != flag) return "its b2Body has other flags";
  }
  return {};
}

Misfit examine_linked_box2d() {
  if (b2_version.major != 2 || b2_version.minor < 4) return too_old;
  const ScopedFloatMode standard;
  const std::unique_ptr<Roomy<b2World>> roomy(new Roomy<b2World>{b2World({0, 0})});
  b2World& world = roomy->object;
  if (Misfit misfit = check_user_data(world)) return misfit;
  if (Misfit misfit = check_version(world)) return misfit;
  if (Misfit misfit = check_polygon_vertices()) return misfit;
  if (Misfit misfit = check_length_unit()) return misfit;
  if (Misfit misfit = check_body_flags(world)) return misfit;
  if (Misfit misfit = check_spare_bytes(world)) return misfit;
  return check_maths(*world.GetBodyList());
}

/// Each copy of Box2D in a program has its own table of a shape's virtual functions.
const void* class_of(const b2Shape& shape) {
  const void* table = nullptr;
  std::memcpy(static_cast<void*>(&table), static_cast<const void*>(&shape), sizeof table);
  return table;
}

/// In the order of b2Shape::Type.
std::array<const void*, 4> linked_shape_classes() {
  b2BlockAllocator allocator;
  const std::array line{b2Vec2(0, 0), b2Vec2(b2_lengthUnitsPerMeter, 0)};
  b2ChainShape chain;
  chain.CreateChain(line.data(), 2, {0, 0}, {0, 0});
  const auto class_of_clone = [&](const b2Shape& shape) {
    b2Shape* clone = shape.Clone(&allocator);
    const void* table = class_of(*clone);
    std::destroy_at(clone);
    return table;
  };
  return {class_of_clone(b2CircleShape()), class_of_clone(b2EdgeShape()),
          class_of_clone(b2PolygonShape()), class_of_clone(chain)};
}

}  // namespace

Result<> check_made_by_linked_box2d(const b2World& world) {
  static const std::array classes = linked_shape_classes();
  const b2Body* body = world.GetBodyList();
  while (body != nullptr && body->GetFixtureList() == nullptr) body = body->GetNext();
  if (body == nullptr) return {};
  const b2Shape& shape = *body->GetFixtureList()->GetShape();
  const auto type = static_cast<std::size_t>(shape.m_type);
  if (type >= classes.size() || classes.at(type) == class_of(shape)) return {};
  return fail(
      Reason::OtherBox2d,
      "this program has two copies of Box2D, and the world belongs to the one that Rewind is "
      "not linked with. Compile Rewind into the library or program that has that one.");
}

std::string_view box2d_version() { return has_hulls ? "2.4.2" : "2.4.1"; }

const std::string& linked_box2d_difference() {
  static const std::string& difference = *never_destroyed(examine_linked_box2d().value_or(""));
  return difference;
}

Result<> check_linked_box2d() {
  if (linked_box2d_difference().empty()) return {};
  return fail(
      Reason::OtherBox2d,
      "this program is linked with another Box2D than Rewind was compiled for: {}. Compile "
      "Rewind with the headers and definitions of the game's Box2D, and link no other Box2D.",
      linked_box2d_difference());
}

}  // namespace rwd
