#include "check/recordings/open_run.h"

#include "file/tick_reader.h"
#include "base/fail.h"
#include "base/text.h"
#include "log/log_run.h"
#include "check/recordings/snapshot_file.h"

namespace rwd {
namespace {

class RecordedChain final : public Run {
 public:
  explicit RecordedChain(Recording recording)
      : recording_(std::move(recording)), ticks_(recording_), next_tick_(recording_.first_tick()) {}

  Result<std::optional<RunTick>> next() override {
    if (next_tick_ > recording_.last_tick()) return std::optional<RunTick>();
    RWD_LET(digest, ticks_.digest_at(next_tick_));
    RWD_LET(hashes, ticks_.hashes_at(next_tick_));
    return std::optional(RunTick{std::exchange(next_tick_, recording_.tick_after(next_tick_)), digest,
                              recording_.header().ring ? std::optional(hashes) : std::nullopt});
  }

  [[nodiscard]] const std::string& path() const override { return recording_.path(); }
  [[nodiscard]] const Recording* recording() const override { return &recording_; }

 private:
  Recording recording_;
  TickReader ticks_;
  Tick next_tick_;
};

}  // namespace

Result<std::unique_ptr<Run>> Run::open(const std::string& path, const LogOptions& options) {
  RWD_LET(opened, File::open(path));
  const auto file = std::make_shared<File>(std::move(opened));
  RWD_LET(lines, TextLines::open([file](auto buffer) { return file->read(buffer); }, path));
  if (lines.is_empty()) {
    return fail(Reason::Damaged, "{}: empty, so neither a recording nor a log", path);
  }
  if (!lines.is_binary() && !is_recording(path)) {
    RWD_LET(log, LogRun::open(std::move(lines), options));
    return std::unique_ptr<Run>(std::move(log));
  }
  // It has given bytes, so only a pipe or a device has no size.
  if (file->size() == 0) {
    return fail(Reason::Usage, "{}: only a log can come from a pipe. Save it to a file.", path);
  }
  RWD_LET(recording, open_recording_or_snapshot(path, Use::Digests));
  return std::unique_ptr<Run>(std::make_unique<RecordedChain>(std::move(recording)));
}

}  // namespace rwd
