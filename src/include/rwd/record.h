#pragma once

// rwd::record: all of rwd::snapshot, a snapshot's bytes, and the recording of a game. docs/games.md
// is its manual.

#include "rwd/recorder.h"
#include "rwd/snapshot.h"
