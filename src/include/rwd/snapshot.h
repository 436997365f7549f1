#pragma once

// rwd::snapshot: exact snapshots and rollback of a program's own b2World. docs/library.md is its
// manual.

#include "rwd/capture.h"
#include "rwd/result.h"
#include "rwd/rollback.h"
