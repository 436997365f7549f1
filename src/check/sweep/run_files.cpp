#include "check/sweep/run_files.h"

#include <filesystem>

#include <unistd.h>

#include "check/program/world_files.h"
#include "file/framing.h"
#include "file/output_file.h"

namespace rwd {

RunFiles find_run(const std::string& stem) {
  std::error_code ignored;
  RunFiles files;
  for (int world = 1; std::filesystem::exists(path_of_world(stem + ".rwd", world), ignored);
       ++world)
    files.push_back(path_of_world(stem + ".rwd", world));
  if (std::filesystem::exists(stem + ".log", ignored)) files.push_back(stem + ".log");
  return files;
}

Result<RunFiles> store_run(const RunFiles& run, const std::string& stem) {
  RunFiles copies;
  for (int world = 1; const std::string& file : run) {
    copies.push_back(is_recording(file) ? path_of_world(stem + ".rwd", world++) : stem + ".log");
    RWD_TRY(copy_whole(file, copies.back()));
  }
  for (const std::string& file : find_run(stem)) {
    if (std::ranges::count(copies, file) == 0 && std::remove(file.c_str()) != 0)
      return io_error(file, "remove");
  }
  return copies;
}

Result<> copy_whole(const std::string& from, const std::string& to) {
  RWD_LET(source, File::open(from));
  RWD_LET(copy, OutputFile::create(to));
  for (std::string piece(65536, '\0');;) {
    const Result<std::size_t> count = source.read(std::as_writable_bytes(std::span(piece)));
    if (count && *count == 0) return copy.commit();
    Result<> written =
        count ? copy.write(std::string_view(piece).substr(0, *count)) : count.error();
    if (written) continue;
    copy.discard();
    return written;
  }
}

Result<> remove_failure_files(const std::string& stem) {
  RunFiles files{stem + ".diff.txt", stem + ".html"};
  for (const std::string& side : {stem, stem + ".reference"}) {
    std::ranges::copy(find_run(side), std::back_inserter(files));
    files.insert(files.end(), {side + ".printed.txt", side + ".rwd.partial"});
  }
  for (const std::string& file : files)
    if (unlink(file.c_str()) != 0 && errno != ENOENT && errno != EISDIR)
      return io_error(file, "remove");
  return {};
}

}  // namespace rwd
