#pragma once

#include "check/diff/diff.h"
#include "check/program/program_trial.h"
#include "check/sweep/sweep.h"

namespace rwd {

struct ProgramSweepOptions {
  SweptProgram program{};
  std::vector<ProgramInterleaving> interleavings{};
  DiffOptions diff{};
  std::string goldens_folder{};
  bool update = false;  ///< Write the goldens, rather than compare with them.
  /// The options that a command needs in order to repeat a run, each after a space.
  std::string repeated_words{};
};

/// Holds each seed's runs against a reference run of that seed, and that against its golden. There
/// is one finding for each run and for each golden.
Report sweep_program(const ProgramSweepOptions& own, const SweepOptions& options);

}  // namespace rwd
