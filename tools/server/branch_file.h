#pragma once

#include "check/process/temporary_folder.h"
#include "file/writer.h"
#include "timeline/impl.h"

namespace rwd::server {

/// A timeline's present branch from its very first tick, on disk. The timeline itself forgets what
/// has left its window. A failure to write does not stop the world: `bytes` reports it.
class BranchFile {
 public:
  /// The timeline has just started, from that source.
  BranchFile(const Timeline::Impl& timeline, const std::string& source);

  /// After each new tick.
  void add_tick(const Timeline::Impl& timeline);

  /// After a fork. The branch as it was is kept, in place of any that was kept before.
  void fork_at(Tick tick);

  /// Changes places with the branch that is kept.
  void swap_with_kept() { std::swap(present_, *kept_); }

  /// A whole recording.
  Result<Buffer> bytes();

  [[nodiscard]] Tick first_tick() const { return first_tick_; }

 private:
  struct Copy {
    int number = 0;
    Result<Writer> writer;
  };

  Result<Writer> start(const Timeline::Impl& timeline, const std::string& source);
  [[nodiscard]] std::string path_of(int copy) const;
  Result<> append(const Timeline::Impl& timeline);
  Result<Writer> copy_up_to(Tick tick, const std::string& path);

  Result<TemporaryFolder> folder_ = TemporaryFolder::create();
  Tick first_tick_ = 0;
  int copies_ = 0;
  Copy present_;
  std::optional<Copy> kept_;
};

}  // namespace rwd::server
