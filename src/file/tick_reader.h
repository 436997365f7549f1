#pragma once

#include <utility>

#include "file/recording.h"
#include "file/step_result.h"

namespace rwd {

/// A recording's inputs and digests by tick, with one block in memory.
class TickReader {
 public:
  explicit TickReader(const Recording& recording, WithPoses poses = WithPoses::No)
      : recording_(&recording), poses_(poses) {}

  /// From now on, steps have their poses. It ends the life of the last step's input.
  void read_poses() {
    if (std::exchange(poses_, WithPoses::Yes) == WithPoses::No) block_ = {};
  }

  /// The step to the next tick that the recording has. The input is valid until the next call.
  struct Step {
    const Input& input;
    StepResult result;  ///< Its census is exact only at the end of a block.
  };
  Result<Step> step_from(Tick from);

  Result<std::uint64_t> digest_at(Tick tick);
  Result<std::uint64_t> chain_at(Tick tick);

  /// Only a ring's recording has blobs.
  Result<std::vector<std::uint8_t>> blob_at(Tick tick);

  /// The scene whose bodies the ids at `tick` refer to, if the recording has it.
  Result<std::optional<Scene>> scene_at(Tick tick);

 private:
  const Recording* recording_;
  WithPoses poses_;
  TickBlock block_;
};

}  // namespace rwd
