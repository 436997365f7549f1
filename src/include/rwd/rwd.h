#pragma once

// Rewind's library: exact snapshots, rollback and recording for a program's own b2World.
// docs/library.md is its manual. Include this header, and none of those that it includes.

#include "rwd/core/result.h"
#include "rwd/embed/recorder.h"
#include "rwd/embed/rollback.h"
#include "rwd/embed/snapshot.h"
#include "rwd/timeline/timeline.h"
