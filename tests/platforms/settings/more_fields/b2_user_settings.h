#pragma once

#include <string>

#include "../services.h"

#define b2_lengthUnitsPerMeter 1.0F
#define b2_maxPolygonVertices 16

struct b2BodyUserData {
  std::uintptr_t pointer = 0;
  std::int64_t entity = -1;
  double weight = 0;
};

struct b2FixtureUserData {
  std::uintptr_t pointer = 0;
  std::int64_t entity = -1;
};

/// Its bytes cannot be copied.
struct b2JointUserData {
  std::string name;
  std::uintptr_t pointer = 0;
};
