#include "file/output_file.h"

#include <filesystem>

#include "base/fail.h"
#include "system/compiler.h"
#include "system/files.h"

namespace rwd {
namespace {

using system::to_path;
using system::to_text;

constexpr const char* successor_suffix = ".next";

/// Renaming onto a link would replace the link.
std::filesystem::path behind_links(const std::string& name) {
  constexpr int most_links = 40;
  std::filesystem::path path = to_path(name);
  std::error_code ignored;
  for (int i = 0;
       i < most_links && is_symlink(path, ignored) && !system::stands_for_open_file(path); ++i)
    path = path.parent_path() / read_symlink(path, ignored);
  return path;
}

Result<> check_replaceable(const std::string& path) {
  for (const std::string& name : {path, OutputFile::partial_path_of(path)}) {
    if (std::error_code ignored; is_directory(to_path(name), ignored))
      return io_error(name, "write", EISDIR);
    // A rename needs only the folder's permission, so it would replace a read-only file.
    if (!system::may_write(name) && errno != ENOENT) return io_error(name, "write");
  }
  return {};
}

/// The file gets the permissions of the one that it will replace.
Result<File> lock_to_replace(const std::string& partial, const std::filesystem::path& target) {
  RWD_LET(file, File::lock(partial));
  std::error_code ignored;
  if (const auto older = status(target, ignored); is_regular_file(older))
    permissions(to_path(partial), older.permissions() & std::filesystem::perms::all, ignored);
  return std::move(file);
}

Result<> rename_file(const std::string& from, const std::string& to) {
  std::error_code error;
  rename(to_path(from), to_path(to), error);
  if (error) return io_error(to, "write", error.default_error_condition().value());
  return {};
}

bool is_taken(const std::string& name) {
  std::error_code ignored;
  return exists(symlink_status(to_path(name), ignored));
}

}  // namespace

std::string OutputFile::partial_path_of(const std::string& path) {
  const std::filesystem::path target = behind_links(path);
  std::error_code ignored;
  const auto status = symlink_status(target, ignored);
  const bool direct = path.empty() || (exists(status) && !is_regular_file(status));
  return direct ? to_text(target) : to_text(target) + ".partial";
}

Result<OutputFile> OutputFile::create(const std::string& path, const std::string& input) {
  const std::filesystem::path target = behind_links(path);
  // Opening it anew would empty a file that the shell has redirected to, and write from its start.
  if (const std::optional<int> shared = system::share_descriptor(target)) {
    if (*shared < 0) return io_error(path, "write");
    return OutputFile(File(*shared, path), path);
  }
  RWD_TRY(check_replaceable(path));
  std::error_code ignored;
  std::string partial = partial_path_of(path);
  while (to_path(partial) != target && equivalent(to_path(partial), to_path(input), ignored))
    partial += ".partial";
  RWD_LET(file, lock_to_replace(partial, target));
  OutputFile output(std::move(file), to_text(target));
  output.holds_older_bytes_ = output.file_.size() > 0;
  return output;
}

Result<> OutputFile::set_older_bytes_aside() {
  if (!holds_older_bytes_ || is_direct()) return {};
  constexpr int most_kept = 5;
  const std::string partial = partial_path();
  const auto name_of = [&](int age) {
    return age == 0 ? partial : fmt::format("{}.{}", partial, age);
  };
  int age = 1;
  while (age < most_kept && is_taken(name_of(age))) ++age;
  // A game that now crashes at every start must not push out its one long run.
  const auto size_of = [&](int of_age) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(to_path(name_of(of_age)), error);
    return error ? 0 : size;
  };
  std::uintmax_t largest_younger = 0;
  for (int younger = 0; younger < age; ++younger)
    largest_younger = std::max(largest_younger, size_of(younger));
  if (size_of(age) > largest_younger) --age;
  for (; age > 0; --age) RWD_TRY(rename_file(name_of(age - 1), name_of(age)));
  RWD_LET(file, lock_to_replace(partial, to_path(path_)));
  file_ = std::move(file);
  holds_older_bytes_ = false;
  return {};
}

Result<File> OutputFile::open_to_read() const {
  if (is_direct()) return io_error(path_, "go back", ESPIPE);
  return File::open(partial_path());
}

Result<> OutputFile::drop_older_bytes() {
  return std::exchange(holds_older_bytes_, false) ? file_.truncate() : Result<>();
}

File OutputFile::reopen() const {
  return {system::open_file(partial_path(), system::Access::Append), partial_path()};
}

Result<> OutputFile::write(Bytes bytes) {
  RWD_TRY(drop_older_bytes());
  // Going past `ulimit -f` raises a signal that would end a game that is being recorded.
  size_ += bytes.size();
  if (!is_direct() && size_ > system::largest_file_bytes())
    return io_error(partial_path(), "write", EFBIG);
  if (file_.descriptor() >= 0) return file_.write(bytes);
  File reopened = reopen();
  return reopened.descriptor() >= 0 ? reopened.write(bytes) : io_error(partial_path(), "write");
}

Result<> OutputFile::commit() {
  RWD_TRY(drop_older_bytes());
  if (is_direct()) return {};
  std::error_code error;
  // Some file systems report a full disk only at a sync.
  if (exists(to_path(path_), error)) {
    if (file_.descriptor() < 0) file_ = reopen();
    if (!system::sync_to_disk(file_.descriptor())) return io_error(partial_path(), "write");
  }
  return rename_file(partial_path(), path_);
}

Result<std::string> OutputFile::commit_aside() {
  if (is_direct()) return io_error(path_, "begin another file", ESPIPE);
  const std::string extension = to_text(to_path(path_).extension());
  const std::string stem = path_.substr(0, path_.size() - extension.size());
  for (int number = 1;; ++number) {
    const std::string name = fmt::format("{}.earlier-{}{}", stem, number, extension);
    if (is_taken(name)) continue;
    RWD_TRY(rename_file(partial_path(), name));
    return name;
  }
}

Result<OutputFile> OutputFile::create_successor() const {
  if (is_direct()) return io_error(path_, "drop old ticks", ESPIPE);
  RWD_LET(file, lock_to_replace(partial_path() + successor_suffix, to_path(path_)));
  RWD_TRY(file.truncate());
  return OutputFile(std::move(file), path_);
}

void OutputFile::remove_old_successor() const {
  std::error_code ignored;
  if (!is_direct()) remove(to_path(partial_path() + successor_suffix), ignored);
}

bool OutputFile::take_place_of(OutputFile& older) {
  // Windows replaces no file that is open.
  if (system::is_windows) older.close_between_writes();
  if (!rename_file(partial_path(), older.partial_path())) return false;
  file_.rename_in_messages(older.partial_path());
  return true;
}

void OutputFile::discard() const {
  std::error_code ignored;
  if (!is_direct() && !holds_older_bytes_) remove(to_path(partial_path()), ignored);
}

Result<> write_text(const std::string& path, std::string_view text) {
  RWD_LET(file, OutputFile::create(path));
  Result<> written = file.write(text);
  if (written) written = file.commit();
  if (!written) file.discard();
  return written;
}

}  // namespace rwd
