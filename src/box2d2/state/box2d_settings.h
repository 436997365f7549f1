#pragma once

#include <box2d/b2_settings.h>

#include "schema/state.h"

namespace rwd {

/// Those that Rewind was compiled for.
[[nodiscard]] inline BuildSettings box2d_settings() {
#ifdef RWD_PORTABLE_MATH
  constexpr bool portable_math = true;
#else
  constexpr bool portable_math = false;
#endif
  return {b2_maxPolygonVertices, b2_lengthUnitsPerMeter, portable_math};
}

}  // namespace rwd
