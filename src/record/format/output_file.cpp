#include "record/format/output_file.h"

#include <filesystem>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "snapshot/base/fail.h"
#include "snapshot/base/text.h"

namespace rwd {
namespace {

/// The descriptor that a path in /proc stands for, which is where /dev/stdout leads.
std::optional<int> own_descriptor(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::equivalent(path.parent_path(), "/proc/self/fd", ignored))
    return std::nullopt;
  return static_cast<int>(parse_integer(path.filename().string()).value_or(-1));
}

/// Renaming onto a link would replace the link.
std::filesystem::path behind_links(std::filesystem::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  const auto is_in_proc = [&] {
    return canonical(path.parent_path(), ignored).string().starts_with("/proc/");
  };
  for (int i = 0; i < most_links && is_symlink(path, ignored) && !is_in_proc(); ++i)
    path = path.parent_path() / read_symlink(path, ignored);
  return path;
}

Result<> check_replaceable(const std::string& path) {
  for (const std::string& name : {path, OutputFile::partial_path_of(path)}) {
    if (std::error_code ignored; std::filesystem::is_directory(name, ignored))
      return io_error(name, "write", EISDIR);
    // A rename needs only the folder's permission, so it would replace a read-only file.
    if (faccessat(AT_FDCWD, name.c_str(), W_OK, AT_EACCESS) != 0 && errno != ENOENT)
      return io_error(name, "write");
  }
  return {};
}

}  // namespace

std::string OutputFile::partial_path_of(const std::string& path) {
  const std::filesystem::path target = behind_links(path);
  std::error_code ignored;
  const auto status = symlink_status(target, ignored);
  const bool direct = path.empty() || (exists(status) && !is_regular_file(status));
  return direct ? target.string() : target.string() + ".partial";
}

Result<OutputFile> OutputFile::create(const std::string& path, const std::string& input) {
  const std::filesystem::path target = behind_links(path);
  // Opening it anew would empty a file that the shell has redirected to, and write from its start.
  if (const std::optional<int> descriptor = own_descriptor(target)) {
    File shared(fcntl(*descriptor, F_DUPFD_CLOEXEC, 0), path);
    if (shared.descriptor() < 0) return io_error(path, "write");
    return OutputFile(std::move(shared), path);
  }
  RWD_TRY(check_replaceable(path));
  std::error_code ignored;
  std::string partial = partial_path_of(path);
  while (partial != target && std::filesystem::equivalent(partial, input, ignored))
    partial += ".partial";
  RWD_LET(file, File::lock(partial));
  if (const auto older = status(target, ignored); is_regular_file(older))
    permissions(partial, older.permissions() & std::filesystem::perms::all, ignored);
  OutputFile output(std::move(file), target);
  output.holds_older_bytes_ = output.file_.size() > 0;
  return output;
}

Result<> OutputFile::drop_older_bytes() {
  return std::exchange(holds_older_bytes_, false) ? file_.truncate() : Result<>();
}

File OutputFile::reopen() const {
  return {::open(partial_path().c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), partial_path()};
}

Result<> OutputFile::write(Bytes bytes) {
  RWD_TRY(drop_older_bytes());
  // Going past `ulimit -f` raises a signal that would end a game that is being recorded.
  size_ += bytes.size();
  if (rlimit most{};
      partial_path() != path_ && getrlimit(RLIMIT_FSIZE, &most) == 0 && size_ > most.rlim_cur)
    return io_error(partial_path(), "write", EFBIG);
  if (file_.descriptor() >= 0) return file_.write(bytes);
  File reopened = reopen();
  return reopened.descriptor() >= 0 ? reopened.write(bytes) : io_error(partial_path(), "write");
}

Result<> OutputFile::commit() {
  RWD_TRY(drop_older_bytes());
  if (partial_path() == path_) return {};
  // Some file systems report a full disk only at a sync. EINVAL comes from one that cannot sync.
  if (access(path_.c_str(), F_OK) == 0) {
    if (file_.descriptor() < 0) file_ = reopen();
    if (fdatasync(file_.descriptor()) != 0 && errno != EINVAL)
      return io_error(partial_path(), "write");
  }
  if (rename(partial_path().c_str(), path_.c_str()) != 0) return io_error(path_, "write");
  return {};
}

void OutputFile::discard() {
  if (partial_path() != path_ && !holds_older_bytes_) unlink(partial_path().c_str());
}

Result<> write_text(const std::string& path, std::string_view text) {
  RWD_LET(file, OutputFile::create(path));
  Result<> written = file.write(text);
  if (written) written = file.commit();
  if (!written) file.discard();
  return written;
}

}  // namespace rwd
