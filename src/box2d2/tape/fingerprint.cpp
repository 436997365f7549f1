#include "box2d2/tape/fingerprint.h"

#include <utility>

#include "base/never_destroyed.h"
#include "box2d2/live/linked_build.h"
#include "box2d2/state/box2d_settings.h"
#include "box2d2/tape/probes.h"
#include "box2d2/tape/solver_choice.h"
#include "box2d2/tape/tuning.h"
#include "run/float_mode.h"
#include "system/machine.h"

// Only a build that sees Box2D's source can tell whether that was edited.
#ifndef RWD_EDITED_BOX2D_SOURCE
#define RWD_EDITED_BOX2D_SOURCE 0
#endif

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
          .build = box2d_settings(),
          .tuning = measure_tuning(),
          .edited_source = RWD_EDITED_BOX2D_SOURCE};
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

}  // namespace rwd
