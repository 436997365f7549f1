#pragma once

#include "../services.h"

#define b2_lengthUnitsPerMeter 32.0F
#define b2_maxPolygonVertices 12

/// It has padding, and what tells one from another comes last.
struct b2BodyUserData {
  char kind = 0;
  double weight = 0;
  std::int32_t entity = -1;
};

struct b2FixtureUserData {
  void* pointer = nullptr;
};

struct b2JointUserData {};
