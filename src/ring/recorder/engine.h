#pragma once

// The StepRecorder of the game's engine.

#include "ring/engine.h"

#if RWD_BOX2D == 3
#include "box2d3/record/step_recorder.h"

namespace rwd {
using box2d3::StepRecorder;
}
#else
#include "box2d2/record/step_recorder.h"
#endif
