#include "file/tick_reader.h"

#include <algorithm>

#include "base/fail.h"
#include "base/never_destroyed.h"
#include "file/blob.h"

namespace rwd {

Result<TickReader::Step> TickReader::step_from(Tick from) {
  // A step across a gap is stored under the tick before the one that it makes.
  const Tick tick = recording_->tick_after(from) - 1;
  if (tick < block_.first_tick || tick >= block_.first_tick + std::ssize(block_.digests)) {
    if (const Result<> read = recording_->read_block(tick, block_, poses_); !read) {
      block_ = {};
      return read.error();
    }
  }
  static const TimedInput& nothing = *never_destroyed(TimedInput());
  const auto found = std::ranges::lower_bound(block_.inputs, tick, {}, &TimedInput::tick);
  const TimedInput& timed = found != block_.inputs.end() && found->tick == tick ? *found : nothing;
  return Step{timed.input,
              {block_.digests[static_cast<std::size_t>(tick - block_.first_tick)], block_.census,
               static_cast<int>(timed.ignored), timed.state_hash, timed.hashes,
               recording_->is_unconfirmed(tick + 1)}};
}

Result<std::uint64_t> TickReader::digest_at(Tick tick) {
  if (tick == recording_->first_tick()) return recording_->header().first_digest;
  RWD_LET(step, step_from(tick - 1));
  return step.result.digest;
}

Result<std::uint64_t> TickReader::chain_at(Tick tick) {
  RWD_LET(digest, digest_at(tick));
  if (tick == recording_->first_tick()) return extend_chain(0, digest);
  std::uint64_t chain = block_.chain;
  for (const std::uint64_t link :
       std::span(block_.digests).first(static_cast<std::size_t>(tick - block_.first_tick))) {
    chain = extend_chain(chain, link);
  }
  return chain;
}

Result<std::vector<std::uint8_t>> TickReader::blob_at(Tick tick) {
  Keyframe keyframe;
  RWD_TRY(recording_->read_keyframe(tick, keyframe));
  std::vector<std::uint8_t> blob = keyframe.notes.value_or(Notes()).blob;
  for (Tick at = keyframe.tick; at < tick; at = recording_->tick_after(at)) {
    RWD_LET(step, step_from(at));
    if (step.input.notes) RWD_TRY(take_blob(blob, *step.input.notes));
  }
  return blob;
}

Result<std::optional<Scene>> TickReader::scene_at(Tick tick) {
  const std::vector<Tick>& switches = recording_->index().switches;
  const auto next = std::ranges::lower_bound(switches, tick);
  if (next == switches.begin()) return recording_->header().scene;
  RWD_LET(step, step_from(*std::prev(next)));
  std::optional<Scene> scene;
  for (const Command& command : step.input.commands) {
    if (command.kind == CommandKind::SwitchPreset) scene = step.input.scenes[command.target];
  }
  return scene;
}

}  // namespace rwd
