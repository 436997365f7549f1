#include "file/recording_file.h"

#include "base/fail.h"
#include "file/copy.h"
#include "file/indexing.h"
#include "system/files.h"

namespace rwd {

Result<> RecordingFile::create() {
  RWD_LET(file, OutputFile::create(path_));
  if (keep_ticks_ > 0 && file.is_direct()) return io_error(path_, "drop old ticks", ESPIPE);
  file.remove_old_successor();
  file_.emplace(std::move(file));
  return {};
}

Result<> RecordingFile::begin(Header header, const Keyframe& first) {
  if (!file_) RWD_TRY(create());
  header_ = std::move(header);
  RWD_LET(writer, Writer::create(*std::exchange(file_, std::nullopt), header_, first));
  if (!keep_open_) writer.close_between_writes();
  writer_.emplace(std::move(writer));
  confirmed_ = first.tick;
  appended_ = 0;
  return {};
}

Result<> RecordingFile::for_each_writer(auto call) {
  RWD_TRY(call(*writer_));
  return successor_ ? call(*successor_) : Result<>();
}

void RecordingFile::go_back_to(Tick tick) {
  confirmed_ = std::min(confirmed_, tick);
  if (successor_ && tick < successor_->first_tick()) drop_successor();
}

Result<> RecordingFile::append(Tick made, const Input& input, const StepResult& result,
                               const ShowState& show) {
  go_back_to(made - 1);
  RWD_TRY(for_each_writer([&](Writer& writer) {
    writer.jump_to(made);
    return writer.append(input, result, show);
  }));
  ++appended_;
  if (!result.is_unconfirmed) confirmed_ = made;
  return keep_ticks_ > 0 ? drop_old_ticks(show) : Result<>();
}

Result<> RecordingFile::end_at(Tick tick, Census census) {
  go_back_to(tick);
  return for_each_writer([&](Writer& writer) { return writer.end_at(tick, census); });
}

Result<> RecordingFile::confirm(Tick tick) {
  confirmed_ = tick;
  return for_each_writer([&](Writer& writer) { return writer.confirm(tick); });
}

Result<> RecordingFile::drop_old_ticks(const ShowState& show) {
  const Tick last = writer_->last_tick();
  // Guesses do not count, since a rollback would leave too few.
  if (successor_ && confirmed_ - successor_->first_tick() >= keep_ticks_) {
    RWD_TRY(successor_->flush());
    if (count_steps(successor_->index()) - (last - confirmed_) >= keep_ticks_) pass_on();
  }
  // A player who keeps rewinding fills the file with ticks that were taken back.
  constexpr Tick most_waste = 16;
  const Tick span = last - writer_->first_tick();
  if (appended_ / most_waste > keep_ticks_ + span) {
    RWD_TRY(copy_into_successor());
    pass_on();
  }
  if (successor_ || span < keep_ticks_) return {};
  return show(
      [this](StoredState state, const Notes& notes) { return begin_successor(state, notes); });
}

Result<> RecordingFile::begin_successor(StoredState state, const Notes& notes) {
  RWD_LET(file, writer_->file().create_successor());
  Keyframe first{.tick = writer_->last_tick(), .notes = notes};
  state.copy_to(first);
  RWD_LET(successor, Writer::create(std::move(file), header_, first));
  if (!keep_open_) successor.close_between_writes();
  successor_.emplace(std::move(successor));
  return {};
}

Result<> RecordingFile::copy_into_successor() {
  drop_successor();
  RWD_TRY(flush());
  RWD_LET(so_far, Recording::open_intact_part(writer_->file().partial_path()));
  RWD_LET(file, writer_->file().create_successor());
  RWD_LET(copy, copy_recording(so_far, so_far.last_tick(), header_, std::move(file)));
  if (!keep_open_) copy.close_between_writes();
  appended_ = 0;
  return successor_.emplace(std::move(copy)).flush();
}

void RecordingFile::pass_on() {
  if (!successor_->file().take_place_of(writer_->file())) return;
  writer_.emplace(*std::exchange(successor_, std::nullopt));
  appended_ = 0;
}

void RecordingFile::drop_successor() {
  if (successor_) successor_->discard();
  successor_.reset();
}

Result<> RecordingFile::save(const std::string& path) {
  if (!can_go_back()) return io_error(path_, "read back", ESPIPE);
  RWD_TRY(flush());
  RWD_LET(saved, salvage(writer_->file().partial_path(), path));
  Result<> finished = saved.finish("");
  if (!finished) saved.copy.discard();
  return finished;
}

/// A program that can close the file has survived its last step.
void RecordingFile::drop_begun_step() {
  if (writer_) writer_->drop_begun_step();
}

void RecordingFile::close() {
  drop_successor();
  if (file_) file_->discard();
  file_.reset();
  writer_.reset();
}

Result<> RecordingFile::finish() {
  drop_begun_step();
  Result<> finished =
      writer_ ? writer_->finish() : fail(Reason::Usage, "{}: there was no step to record.", path_);
  close();
  return finished;
}

Result<> RecordingFile::finish_aside() {
  drop_begun_step();
  RWD_LET(name, writer_->finish_aside());
  close();
  // Of its own earlier runs, a flight recorder keeps only the last.
  if (std::error_code ignored; keep_ticks_ > 0 && !set_aside_.empty() && set_aside_ != name)
    remove(system::to_path(set_aside_), ignored);
  set_aside_ = std::move(name);
  return {};
}

Error RecordingFile::abandon(Error cause, Lifetime lifetime) {
  drop_begun_step();
  if (writer_) cause = writer_->abandon(std::move(cause), lifetime);
  close();
  return cause;
}

void RecordingFile::discard() {
  if (writer_) writer_->discard();
  close();
}

}  // namespace rwd
