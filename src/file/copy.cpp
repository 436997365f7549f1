#include "file/copy.h"

#include "base/fail.h"
#include "base/on_exit.h"
#include "file/output_file.h"
#include "file/tick_reader.h"
#include "system/files.h"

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
  if (last != from.last_tick() || from.index().unfinished_step == 0) return {};
  RWD_LET(unfinished, from.read_unfinished_step());
  return writer.begin_step(unfinished);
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

Result<Salvage> salvage(const std::string& from, const std::string& to, const Progress& progress) {
  if (std::error_code ignored; equivalent(system::to_path(from), system::to_path(to), ignored))
    return fail(Reason::Usage, "{}: a copy cannot replace the file that it is made from.", to);
  Scan scanned;
  Result<Recording> intact = Recording::open_intact_part(from, &scanned);
  if (!intact) return within("nothing can be saved", intact.error());
  RWD_LET(file, OutputFile::create(to, from));
  RWD_LET(copy, copy_recording(*intact, intact->last_tick(), intact->header(), std::move(file),
                               progress));
  return Salvage{std::move(scanned), *std::move(intact), std::move(copy)};
}

Result<> Salvage::finish(std::string_view stopped) {
  copy.note_signal(scanned.index.signal);
  return copy.finish(scanned.closed_at ? scanned.index.stopped : stopped);
}

}  // namespace rwd
