#include "record/tape/fingerprint.h"

#include <array>
#include <memory>

#include <fmt/core.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "record/tape/solver_choice.h"
#include "snapshot/base/hash.h"
#include "snapshot/base/id.h"
#include "snapshot/base/never_destroyed.h"
#include "snapshot/base/text.h"
#include "snapshot/box2d/contact_table.h"
#include "snapshot/box2d/convert.h"
#include "snapshot/box2d/float_mode.h"
#include "snapshot/identity/world_tag.h"
#include "snapshot/state/digest.h"

namespace rwd {
namespace {

/// Tumbling boxes and a ball on a hinge: trigonometry, square roots, and both solvers. Changing
/// this would give every stored recording a foreign fingerprint.
std::uint64_t run_probe() {
  fill_contact_table();
  const auto world = std::make_unique<b2World>(b2Vec2(0, -10));
  tag_as_internal(*world);
  std::vector<b2Body*> bodies;
  const auto add = [&](const b2Shape& shape, b2Vec2 position, float angle, float spin) {
    b2BodyDef def;
    def.type = bodies.empty() ? b2_staticBody : b2_dynamicBody;
    def.position = position;
    def.angle = angle;
    def.angularVelocity = spin;
    bodies.emplace_back(world->CreateBody(&def))->CreateFixture(&shape, 1);
  };
  const auto box = [](float half_width, float half_height) {
    b2PolygonShape shape;
    shape.SetAsBox(half_width, half_height);
    return shape;
  };
  b2CircleShape ball;
  ball.m_radius = 0.4F;
  add(box(10, 0.5F), {0, 0}, 0, 0);
  add(box(0.5F, 0.5F), {0, 1.2F}, 0.3F, 0);
  add(box(0.6F, 0.3F), {0.2F, 2.5F}, 0, 7);
  add(ball, {2, 3}, 0, 0);
  b2RevoluteJointDef hinge;
  hinge.Initialize(bodies[0], bodies[3], {0, 3});
  world->CreateJoint(&hinge);

  const ScopedSolverChoice solver;
  std::uint64_t chain = 0;
  std::array<Pose, 4> poses;
  for (int tick = 0; tick < 48; ++tick) {
    world->Step(1.0F / 60, 8, 3);
    for (Id id = 0; id < poses.size(); ++id) poses[id] = pose_of(id, *bodies[id]);
    chain = extend_chain(chain, digest_of(poses));
  }
  return chain;
}

Fingerprint measure() {
  const ScopedFloatMode standard;
  utsname system{};
  uname(&system);
  std::array<char, 64> c_library{"unknown"};
#ifdef _CS_GNU_LIBC_VERSION
  confstr(_CS_GNU_LIBC_VERSION, c_library.data(), c_library.size());
#endif
#if defined(__x86_64__) || defined(__i386__)
  const bool fma = __builtin_cpu_supports("fma");
#else
  const bool fma = true;
#endif
  // b2_version says 2.4.0 in 2.4.1, so the version comes from the build.
  return {RWD_BOX2D_VERSION,   system.machine, c_library.data(), fma,
          uses_block_solver(), run_probe()};
}

}  // namespace

const Fingerprint& local_fingerprint() {
  static const Fingerprint& fingerprint = *never_destroyed(measure());
  return fingerprint;
}

const Fingerprint& fingerprint_at(const Header& header, Tick tick) {
  const std::optional<Parent>& parent = header.parent;
  return parent && parent->fingerprint && tick <= parent->tick ? *parent->fingerprint
                                                               : header.fingerprint;
}

Facts facts_of(const Fingerprint& fingerprint) {
  return {{"box2d", fingerprint.box2d},
          {"architecture", fingerprint.architecture},
          {"c_library", fingerprint.c_library},
          {"fma", fingerprint.fma},
          {"block_solve", fingerprint.block_solve},
          {"probe", hex_text(fingerprint.probe)}};
}

std::string fingerprint_differences(const Fingerprint& a, const Fingerprint& b) {
  const Facts ours = facts_of(a);
  const Facts theirs = facts_of(b);
  std::string text;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    if (ours[i].value == theirs[i].value) continue;
    text += fmt::format("{}{}: {} against {}", text.empty() ? "" : "; ", ours[i].key,
                        quote(ours[i].value), quote(theirs[i].value));
  }
  return text;
}

}  // namespace rwd
