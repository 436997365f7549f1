#include "file/pose_block.h"

#include "base/fail.h"

namespace rwd {
namespace {

void for_each_step(TickBlock& block, auto visit) {
  for (TimedInput& timed : block.inputs) {
    if (timed.input.game) visit(*timed.input.game);
    for (GameStep& step : timed.input.later_steps) visit(step);
  }
}

}  // namespace

Result<> append_block(TickBlock& block, bool poses, PoseBlock& scratch, Buffer& out) {
  scratch.counts.clear();
  scratch.changes.clear();
  for_each_step(block, [&](GameStep& step) {
    scratch.counts.push_back(static_cast<std::uint32_t>(step.moved.size()));
    scratch.changes.insert(scratch.changes.end(), step.moved.begin(), step.moved.end());
    step.moved.clear();
  });
  RWD_TRY(append_chunk(ChunkKind::Ticks, block, out));
  return poses ? append_chunk(ChunkKind::Poses, scratch, out) : Result<>();
}

Result<> read_poses(const File& file, std::uint64_t offset, TickBlock& block) {
  RWD_LET(head, read_chunk_head(file, offset));
  offset += sizeof head + head.size;
  PoseBlock poses;
  RWD_TRY(read_table(file, offset, ChunkKind::Poses, poses));
  std::span counts = poses.counts;
  std::span changes = poses.changes;
  bool fits = true;
  for_each_step(block, [&](GameStep& step) {
    fits = fits && !counts.empty() && counts[0] <= changes.size();
    if (!fits) return;
    step.moved.assign(changes.begin(), changes.begin() + counts[0]);
    changes = changes.subspan(counts[0]);
    counts = counts.subspan(1);
  });
  if (fits && counts.empty() && changes.empty()) return {};
  return in_chunk(file, offset, fail(Reason::Damaged, "the poses do not fit their steps"));
}

}  // namespace rwd
