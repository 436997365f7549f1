#include "file/copy.h"

#include "base/fail.h"
#include "base/on_exit.h"
#include "file/output_file.h"
#include "file/tick_reader.h"

namespace rwd {
namespace {

Result<> copy_ticks(const Recording& from, Tick last, Writer& writer, const Progress& progress) {
  TickReader ticks(from, WithPoses::Yes);
  Keyframe keyframe;
  const ShowState show = [&](const TakeState& take) -> Result<> {
    RWD_TRY(from.read_keyframe(writer.last_tick(), keyframe));
    return show_keyframe(keyframe, take);
  };
  const OnExit restore([&, own = writer.wants_keyframe] { writer.wants_keyframe = own; });
  writer.wants_keyframe = [&](Tick tick) { return from.keyframe_before(tick) == tick; };
  for (Tick tick = from.tick_after(from.first_tick()); tick <= last; tick = from.tick_after(tick)) {
    RWD_LET(step, ticks.step_from(tick - 1));
    writer.jump_to(tick);
    RWD_TRY(writer.append(step.input, step.result, show));
    RWD_TRY(progress(tick, last));
  }
  return {};
}

}  // namespace

Result<Writer> copy_recording(const Recording& from, Tick last, const Header& header,
                              OutputFile file, const Progress& progress) {
  Keyframe first;
  if (const Result<> read = from.read_keyframe(from.first_tick(), first); !read) {
    file.discard();
    return read.error();
  }
  RWD_LET(writer, Writer::create(std::move(file), header, first));
  const Result<> copied = copy_ticks(from, last, writer, progress);
  if (copied) return std::move(writer);
  writer.discard();
  return copied.error();
}

}  // namespace rwd
