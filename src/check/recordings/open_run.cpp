#include "check/recordings/open_run.h"

#include "base/fail.h"
#include "box2d2/run/recorded_run.h"
#include "check/recordings/kept_stream.h"
#include "check/recordings/snapshot_file.h"
#include "log/log_run.h"

#include "box2d3/run/followed_run.h"

namespace rwd {
namespace {

Result<std::unique_ptr<Run>> read_run(const std::string& path, ByteSource source, bool has_size,
                                      const LogOptions& options) {
  RWD_LET(lines, TextLines::open(std::move(source), path));
  if (lines.is_empty()) {
    return fail(Reason::Damaged, "{}: empty, so neither a recording nor a log", path);
  }
  if (!lines.is_binary() && !is_recording(path)) {
    RWD_LET(log, LogRun::open(std::move(lines), options));
    return std::unique_ptr<Run>(std::move(log));
  }
  // It has given bytes, so only a pipe or a device has no size.
  if (!has_size) {
    return fail(Reason::Usage, "{}: only a log can come from a pipe. Save it to a file.", path);
  }
  RWD_LET(world, open_world_run(path));
  return std::unique_ptr<Run>(std::move(world));
}

}  // namespace

Result<std::unique_ptr<Run>> open_run(const std::string& path, const LogOptions& options) {
  RWD_LET(opened, File::open(path));
  const auto file = std::make_shared<File>(std::move(opened));
  return read_run(
      path, [file](auto buffer) { return file->read(buffer); }, file->size() > 0, options);
}

Result<RunFile> RunFile::open(const std::string& path) {
  RWD_LET(opened, File::open(path));
  RunFile file;
  file.path_ = path;
  if (opened.size() == 0) file.pipe_ = std::make_shared<KeptStream>(std::move(opened));
  return file;
}

Result<std::unique_ptr<Run>> RunFile::read(const LogOptions& options) const {
  if (!pipe_) return open_run(path_, options);
  const auto source = [pipe = pipe_, offset = long{0}](auto buffer) mutable {
    return pipe->read(offset, buffer);
  };
  return read_run(path_, source, false, options);
}

Result<std::unique_ptr<WorldRun>> open_world_run(const std::string& path) {
  return is_snapshot(path) ? open_snapshot(path) : open_recorded_run(path);
}

Result<std::unique_ptr<WorldRun>> open_recorded_run(const std::string& path) {
  RWD_LET(recording, Recording::open_checked(path));
  if (recording.header().engine == Engine::Box2d3)
    return box2d3::followed_run(std::move(recording));
  return recorded_run(std::move(recording));
}

}  // namespace rwd
