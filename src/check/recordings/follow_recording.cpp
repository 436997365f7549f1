#include "check/recordings/follow_recording.h"

#include "check/present/dump.h"
#include "check/recordings/open_run.h"
#include "file/output_file.h"

#include "box2d3/run/follower.h"

namespace rwd {

Report follow_recording(const Recording& recording, Tick target, const ReplayOptions& options) {
  const bool is_whole = !options.to_tick;
  const Tick from =
      is_whole || options.from_start ? recording.first_tick() : recording.keyframe_before(target);
  box2d3::Follower follower(recording);
  RWD_TRY(follower.seek(from));
  Tick steps = 0;
  for (; follower.tick() < target; ++steps) {
    RWD_TRY(follower.step());
    const Tick tick = *follower.tick();
    if (recording.keyframe_before(tick) == tick) RWD_TRY(follower.check_keyframe());
    RWD_TRY(options.progress(tick, target));
  }
  if (!options.dump_path.empty()) {
    RWD_LET(run, open_recorded_run(recording.path()));
    RWD_LET(frame, run->frame(target, Detail::Figures));
    RWD_TRY(write_text(options.dump_path, dump_json(*frame).text() + '\n'));
  }
  Report report = is_whole
                      ? Facts{{"ticks", steps}, {"keyframes", recording.index().keyframes.size()}}
                      : Facts{{"from_keyframe", from}, {"restore_steps", steps}};
  report.facts.emplace_back("simulated", false);
  report.notes.push_back(
      fmt::format("note: {} is from Box2D 3, so nothing was simulated. Its stored changes match "
                  "its digests. To "
                  "check the game, diff it with another run.",
                  recording.path()));
  return report;
}

}  // namespace rwd
