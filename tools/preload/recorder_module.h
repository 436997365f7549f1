#pragma once

// What librwd-recorder.so offers to the preload, which loads it with dlopen.

class b2World;  // NOLINT(readability-identifier-naming)

namespace rwd::preload {

using StepFunction = void(b2World* world, float time_step, int velocity_iterations,
                          int position_iterations);

struct RecorderModule {
  /// Takes the version of the program's Box2D, and the values of the two environment variables.
  /// Returns null, or how that Box2D is not the recorder's, in which case nothing more may be
  /// called.
  const char* (*start)(const char* version, const char* folder, const char* orders);

  /// Records a step. `real_step` is Box2D's.
  void (*step)(StepFunction* real_step, b2World* world, float time_step, int velocity_iterations,
               int position_iterations);

  /// Closes the world's recording, if it has one.
  void (*end)(const b2World* world);
};

inline constexpr const char* module_symbol = "rwd_recorder_module";

}  // namespace rwd::preload
