#include <cstdio>

#include "old_box2d.h"

int main() {
  b2World world;
  for (int i = 0; i < 9; ++i) world.Step(1, 8, 3);
  std::printf("steps=%d\n", world.steps);
}
