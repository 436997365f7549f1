#include "branch_file.h"

#include "base/fail.h"
#include "box2d2/tape/fingerprint.h"
#include "file/copy.h"

namespace rwd::server {
namespace {

Result<Writer> copy_into(const std::string& path, const Recording& from, Tick last,
                         const Header& header) {
  RWD_LET(file, OutputFile::create(path));
  return copy_recording(from, last, header, std::move(file));
}

}  // namespace

BranchFile::BranchFile(const Timeline::Impl& timeline, const std::string& source)
    : writer_(start(timeline, source)) {}

BranchFile::BranchFile(BranchFile& parent, Tick last)
    : first_tick_(parent.first_tick_),
      writer_(folder_ ? parent.copy_up_to(last, path()) : folder_.error()) {}

Result<Writer> BranchFile::start(const Timeline::Impl& timeline, const std::string& source) {
  RWD_TRY(folder_);
  const auto for_here = [](Header header) {
    header.parent.reset();
    header.keyframe_interval = default_keyframe_interval;
    // A game's recording gets no new ticks.
    if (header.source == Source::Commands) header.fingerprint = local_fingerprint();
    return header;
  };
  if (is_recording(source)) {
    RWD_LET(recording, Recording::open(source));
    first_tick_ = recording.first_tick();
    return copy_into(path(), recording, recording.last_tick(), for_here(recording.header()));
  }
  Keyframe first;
  RWD_TRY(timeline.shown().capture(first));
  return Writer::create(path(), for_here(timeline.header()), first);
}

void BranchFile::add_tick(const Timeline::Impl& timeline) {
  if (const Result<> added = append(timeline); !added) writer_ = added.error();
}

Result<> BranchFile::append(const Timeline::Impl& timeline) {
  RWD_TRY(writer_);
  const Tick tick = timeline.history().newest();
  const HistoryEntry& entry = timeline.history().at(tick);
  return writer_->append(entry.input, entry.result,
                         [&](const TakeState& take) { return timeline.shown().show(take); });
}

Result<Writer> BranchFile::copy_up_to(Tick tick, const std::string& to) {
  RWD_TRY(writer_);
  RWD_TRY(writer_->flush());
  RWD_LET(so_far, Recording::open_intact_part(OutputFile::partial_path_of(path())));
  return copy_into(to, so_far, std::min(tick, writer_->last_tick()), so_far.header());
}

Result<Buffer> BranchFile::bytes() {
  RWD_TRY(folder_);
  const std::string whole = folder_->path() + "/whole.rwd";
  RWD_LET(copy, copy_up_to(INT64_MAX, whole));
  RWD_TRY(copy.finish());
  RWD_LET(file, File::open(whole));
  return file.read_all();
}

}  // namespace rwd::server
