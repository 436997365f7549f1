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
    : present_{0, start(timeline, source)} {}

std::string BranchFile::path_of(int copy) const {
  return fmt::format("{}/{}.rwd", folder_->path(), copy);
}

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
    return copy_into(path_of(0), recording, recording.last_tick(), for_here(recording.header()));
  }
  Keyframe first;
  RWD_TRY(timeline.shown().capture(first));
  return Writer::create(path_of(0), for_here(timeline.header()), first);
}

void BranchFile::add_tick(const Timeline::Impl& timeline) {
  if (const Result<> added = append(timeline); !added) present_.writer = added.error();
}

Result<> BranchFile::append(const Timeline::Impl& timeline) {
  RWD_TRY(present_.writer);
  const Tick tick = timeline.history().newest();
  const HistoryEntry& entry = timeline.history().at(tick);
  return present_.writer->append(entry.input, entry.result, [&](const TakeState& take) {
    return timeline.shown().show(take);
  });
}

Result<Writer> BranchFile::copy_up_to(Tick tick, const std::string& path) {
  RWD_TRY(present_.writer->flush());
  RWD_LET(so_far,
          Recording::open_intact_part(OutputFile::partial_path_of(path_of(present_.number))));
  return copy_into(path, so_far, std::min(tick, present_.writer->last_tick()), so_far.header());
}

void BranchFile::fork_at(Tick tick) {
  if (kept_ && kept_->writer) kept_->writer->discard();
  const int number = ++copies_;
  Copy shorter{number,
               present_.writer ? copy_up_to(tick, path_of(number)) : present_.writer.error()};
  kept_ = std::exchange(present_, std::move(shorter));
}

Result<Buffer> BranchFile::bytes() {
  RWD_TRY(present_.writer);
  const std::string path = folder_->path() + "/whole.rwd";
  RWD_LET(copy, copy_up_to(INT64_MAX, path));
  RWD_TRY(copy.finish());
  RWD_LET(file, File::open(path));
  return file.read_all();
}

}  // namespace rwd::server
