#pragma once

#include "rwd/engine.h"

#if RWD_BOX2D == 2
#include <box2d/b2_settings.h>
#endif

#include "schema/state.h"

namespace rwd {

/// Those that Rewind was compiled for. With Box2D 3, which only copies such states, the stock ones.
[[nodiscard]] inline BuildSettings box2d_settings() {
#if RWD_BOX2D == 3
  return {};
#elif defined(RWD_PORTABLE_MATH)
  return {b2_maxPolygonVertices, b2_lengthUnitsPerMeter, /*portable_math=*/true};
#else
  return {b2_maxPolygonVertices, b2_lengthUnitsPerMeter, /*portable_math=*/false};
#endif
}

}  // namespace rwd
