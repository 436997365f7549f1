#pragma once

// What the seeds are made from.

#include "scenario/scenario.h"

#include "fuzz/targets.h"

namespace rwd::fuzz {

/// A short scenario on a few bodies, with a command in each of its first ticks.
extern const std::string_view busy_scenario;

/// A R.U.B.E. level with every kind of shape and joint.
extern const std::string_view sample_level;

/// Short dumps in the two spellings. The older one is in a log.
extern const std::string_view sample_dump_2_4;
extern const std::string_view sample_dump_2_3;

/// Records a few steps of a game that edits its world between steps and inside callbacks.
Result<> record_game(const std::string& path);

/// The same through a ring, with names, blobs, attachments and up to two steps in a tick.
Result<> record_ring(const std::string& path);

/// The scenario's scene, and its inputs for the first few ticks.
Result<> play(const Scenario& scenario);

}  // namespace rwd::fuzz
