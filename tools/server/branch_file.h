#pragma once

#include "check/process/temporary_folder.h"
#include "file/writer.h"
#include "timeline/impl.h"

namespace rwd::server {

/// A branch of a timeline from its very first tick, on disk. The timeline itself forgets what has
/// left its window. A failure to write does not stop the world: `bytes` reports it.
class BranchFile {
 public:
  /// The timeline has just started, from that source.
  BranchFile(const Timeline::Impl& timeline, const std::string& source);

  /// A fork of `parent`, which has its ticks up to `last`.
  BranchFile(BranchFile& parent, Tick last);

  /// After each new tick.
  void add_tick(const Timeline::Impl& timeline);

  /// A whole recording.
  Result<Buffer> bytes();

  [[nodiscard]] Tick first_tick() const { return first_tick_; }

 private:
  Result<Writer> start(const Timeline::Impl& timeline, const std::string& source);
  [[nodiscard]] std::string path() const { return folder_->path() + "/branch.rwd"; }
  Result<> append(const Timeline::Impl& timeline);
  Result<Writer> copy_up_to(Tick tick, const std::string& to);

  Result<TemporaryFolder> folder_ = TemporaryFolder::create();
  Tick first_tick_ = 0;
  Result<Writer> writer_;
};

}  // namespace rwd::server
