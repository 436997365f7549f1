#include "rwd/physics/layout_probe.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include <box2d/box2d.h>
#include <dlfcn.h>

#include "rwd/core/fail.h"

namespace rwd {
namespace {

/// An object with zeroed room behind it, for a library that believes it to be larger.
template <class T>
struct Roomy {
  T object;
  std::array<std::byte, 8192> room{};
};

bool is_version_2_4_1(void* library) {
  // 2.4.1 calls itself 2.4.0, but was the first to have this setter.
  const auto* version = static_cast<const b2Version*>(dlsym(library, "b2_version"));
  return version != nullptr && version->major == 2 && version->minor == 4 &&
         version->revision <= 1 &&
         dlsym(library, "_ZN15b2DistanceJoint12SetMinLengthEf") != nullptr;
}

/// User data sits before the bodies in a joint's definition. With a different body in each word,
/// the joint shows where the library looked.
bool has_stock_joints(b2World& world, const b2BodyDef& body_def) {
  Roomy<b2FrictionJointDef> def;
  std::array<b2Body*, 64> bodies{};
  for (b2Body*& body : bodies) body = world.CreateBody(&body_def);
  std::memcpy(reinterpret_cast<std::byte*>(&def) + sizeof(void*),
              static_cast<const void*>(bodies.data()), sizeof bodies);
  return world.CreateJoint(&def.object)->GetBodyA() == def.object.bodyA;
}

/// What b2_user_settings.h can change: the size of a polygon, and of each kind of user data. Each
/// value here lies behind one of those, so it arrives only in the stock layout.
std::string_view find_changed_layout() {
  Roomy<b2PolygonShape> polygon;
  std::ranges::fill(polygon.object.m_normals, b2Vec2(0, 0));
  polygon.object.SetAsBox(1, 1);
  if (polygon.object.m_count != 4 || polygon.object.m_normals[0].y != -1)
    return "b2_maxPolygonVertices";

  const std::unique_ptr<Roomy<b2World>> world(new Roomy<b2World>{b2World({0, 0})});
  Roomy<b2BodyDef> body_def;
  body_def.object.gravityScale = 3;
  b2Body* body = world->object.CreateBody(&body_def.object);
  if (body->GetGravityScale() != 3) return "b2BodyUserData";

  Roomy<b2FixtureDef> fixture_def;
  fixture_def.object.shape = &polygon.object;
  fixture_def.object.friction = 3;
  if (body->CreateFixture(&fixture_def.object)->GetFriction() != 3) return "b2FixtureUserData";
  return has_stock_joints(world->object, body_def.object) ? "" : "b2JointUserData";
}

}  // namespace

Result<> check_loaded_box2d(const void* address) {
  Dl_info info{};
  void* library =
      dladdr(address, &info) != 0 ? dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  const std::string name = info.dli_fname != nullptr ? info.dli_fname : "the program's Box2D";
  const bool right_version = library != nullptr && is_version_2_4_1(library);
  if (library != nullptr) dlclose(library);
  if (!right_version)
    return fail(Reason::BadInput, "{} is not Box2D 2.4.1, the only version that can be recorded.",
                name);
  if (const std::string_view changed = find_changed_layout(); !changed.empty()) {
    return fail(Reason::BadInput,
                "{} was built with its own {}, and only the stock layout can be recorded.", name,
                changed);
  }
  return {};
}

}  // namespace rwd
