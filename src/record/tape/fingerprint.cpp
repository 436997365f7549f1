#include "record/tape/fingerprint.h"

#include <utility>

#include <fmt/core.h>

#include "record/tape/probes.h"
#include "record/tape/solver_choice.h"
#include "snapshot/base/never_destroyed.h"
#include "snapshot/base/text.h"
#include "snapshot/box2d/float_mode.h"
#include "snapshot/box2d/linked_build.h"
#include "snapshot/state/box2d_settings.h"
#include "system/machine.h"

namespace rwd {
namespace {

Fingerprint measure() {
  const ScopedFloatMode standard;
  return {.box2d = std::string(box2d_version()),
          .architecture = system::architecture(),
          .c_library = system::c_library(),
          .fma = system::has_fma(),
          .block_solve = uses_block_solver(),
          .probe = run_first_probe(),
          .second_probe = run_second_probe(),
          .build = box2d_settings()};
}

/// Makes `a` agree with `b` wherever a difference would mean nothing.
Fingerprint comparable(Fingerprint a, const Fingerprint& b) {
  if (a.probe == 0 || b.probe == 0) a.probe = b.probe;
  if (a.second_probe == 0 || b.second_probe == 0) a.second_probe = b.second_probe;
  if (a.build.portable_math && b.build.portable_math) {
    a.architecture = b.architecture;
    a.c_library = b.c_library;
    a.fma = b.fma;
  }
  return a;
}

}  // namespace

const Fingerprint& local_fingerprint() {
  static const Fingerprint& fingerprint = *never_destroyed(measure());
  return fingerprint;
}

Fingerprint game_fingerprint() {
  Fingerprint fingerprint = local_fingerprint();
  // The probe cannot be run again with the other solver, since the game's threads may be stepping.
  if (!std::exchange(fingerprint.block_solve, true)) fingerprint.probe = 0;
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
          {"probe", hex_text(fingerprint.probe)},
          {"second_probe", hex_text(fingerprint.second_probe)},
          {"polygon_vertices", fingerprint.build.polygon_vertices},
          {"length_unit", fingerprint.build.length_unit},
          {"portable_math", fingerprint.build.portable_math}};
}

std::string fingerprint_differences(const Fingerprint& a, const Fingerprint& b) {
  const Facts ours = facts_of(comparable(a, b));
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
