#include "check/program/spool.h"

#include <filesystem>

#include "base/fail.h"
#include "check/process/wire.h"
#include "check/program/preload_protocol.h"
#include "check/recordings/info.h"
#include "file/copy.h"

namespace rwd {
namespace {

bool is_there(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

std::string find_spool(const std::string& folder, int world) {
  const std::string closed = preload::spool_path(folder, world);
  return is_there(closed) ? closed : closed + ".partial";
}

std::optional<Error> error_of_world(const std::string& folder, int world) {
  if (!is_there(preload::failure_path(folder, world))) return std::nullopt;
  const Result<File> file =
      File::open(preload::failure_path(folder, world) + preload::message_name);
  const Result<Buffer> bytes = file ? file->read_all() : file.error();
  WireMessage message;
  if (!bytes || !decode(*bytes, message))
    return fail(Reason::Io, "recording stopped: the program ran out of descriptors or disk space.");
  return report_in(message).failure.value_or(Error());
}

}  // namespace

Spool::Spool(const std::string& folder, int world, int signal, bool has_program_failed,
             std::optional<Error> stop)
    : path_(find_spool(folder, world)),
      ticks_(Recording::open_intact_part(path_)),
      signal_(signal),
      has_program_failed_(has_program_failed),
      failure_(error_of_world(folder, world)) {
  if (!failure_) failure_ = std::move(stop);
}

bool Spool::is_unstarted() const {
  if (failure_) return false;
  return ticks_ ? ticks_->last_tick() == 0
                : !is_there(path_) || ticks_.error().reason == Reason::Damaged;
}

std::optional<Tick> Spool::last_tick_if_open() const {
  return ticks_ && path_.ends_with(".partial") ? std::optional(ticks_->last_tick()) : std::nullopt;
}

Result<Report> Spool::save(OutputFile file, const std::string& numbered_file, Lifetime lifetime,
                           const Progress& progress) const {
  const Error in_first_step =
      fail(Reason::EngineFault, "the program ended inside the world's first step.");
  if (!ticks_) {
    file.discard();
    if (is_there(path_) && ticks_.error().reason != Reason::Damaged) return ticks_.error();
    return Report(failure_.value_or(in_first_step));
  }
  const Recording& ticks = *ticks_;
  Header header = ticks.header();
  header.numbered_file = numbered_file;
  RWD_LET(writer, copy_recording(ticks, ticks.last_tick(), header, std::move(file), progress));
  writer.note_signal(signal_);
  Report report;
  Result<> written;
  if (failure_ || ticks.last_tick() == 0) {
    report.failure = writer.abandon(failure_.value_or(in_first_step), lifetime);
    if (!writer.is_closed()) written = *report.failure;
  } else {
    const bool cut_short = signal_ != 0 && last_tick_if_open();
    written = writer.finish(cut_short             ? "signal"
                            : has_program_failed_ ? name_of(Reason::ProgramFailed)
                                                  : "");
    report.facts = summary_of(ticks.header(), writer);
  }
  if (!written) {
    writer.discard();
    return written.error();
  }
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
  return report;
}

}  // namespace rwd
