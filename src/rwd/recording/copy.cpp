#include "rwd/recording/copy.h"

#include "rwd/core/fail.h"
#include "rwd/recording/tick_reader.h"

namespace rwd {

Result<Writer> copy_recording(const Recording& from, Tick last, const Header& header,
                              const std::string& path, const Progress& progress) {
  Keyframe keyframe;
  RWD_TRY(from.read_keyframe(from.first_tick(), keyframe));
  RWD_LET(writer, Writer::create(path, header, keyframe));
  TickReader ticks(from);
  for (Tick tick = from.first_tick() + 1; tick <= last; ++tick) {
    RWD_LET(step, ticks.step_from(tick - 1));
    RWD_TRY(writer.append(step.input, step.result));
    if (from.keyframe_before(tick) == tick) {
      RWD_TRY(from.read_keyframe(tick, keyframe));
      RWD_TRY(writer.add_keyframe(keyframe));
    }
    RWD_TRY(progress(tick, last));
  }
  return std::move(writer);
}

}  // namespace rwd
