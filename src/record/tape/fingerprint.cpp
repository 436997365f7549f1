#include "record/tape/fingerprint.h"

#include <array>

#include <fmt/core.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "record/tape/solver_choice.h"
#include "simulate/world/world.h"
#include "snapshot/base/hash.h"
#include "snapshot/base/never_destroyed.h"
#include "snapshot/base/text.h"
#include "snapshot/box2d/float_mode.h"
#include "snapshot/state/digest.h"

namespace rwd {
namespace {

/// Tumbling boxes and a ball on a hinge: trigonometry, square roots, and both solvers. Changing
/// this would give every stored recording a foreign fingerprint.
std::uint64_t run_probe() {
  const auto box = [](Vec2 half) {
    return SceneFixture{{.half_extents = half, .shape = ShapeKind::Box}};
  };
  const Scene scene{
      .bodies = {{.def = {.type = BodyType::Static}, .fixtures = {box({10, 0.5F})}},
                 {.def = {.position = {0, 1.2F}, .angle = 0.3F}, .fixtures = {box({0.5F, 0.5F})}},
                 {.def = {.position = {0.2F, 2.5F}, .angular_velocity = 7},
                  .fixtures = {box({0.6F, 0.3F})}},
                 {.def = {.position = {2, 3}}, .fixtures = {{{.radius = 0.4F}}}}},
      .joints = {{.def = {.body_b = 3, .local_anchor_a = {0, 3}, .local_anchor_b = {-2, 0}}}}};
  Result<World> world = World::build(scene);
  std::uint64_t chain = 0;
  for (int tick = 0; tick < 48 && world && world->advance({}); ++tick) {
    chain = extend_chain(chain, digest_of(world->poses()));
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
  static const Fingerprint& fingerprint = never_destroyed(measure());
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
