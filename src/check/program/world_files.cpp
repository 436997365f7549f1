#include "check/program/world_files.h"

#include <charconv>
#include <filesystem>

#include <fmt/format.h>

#include "file/recording.h"

namespace rwd {

std::string path_of_world(const std::string& path, int world) {
  std::filesystem::path file = path;
  if (world > 1) file.replace_extension(fmt::format(".{}{}", world, file.extension().string()));
  return file;
}

bool may_replace_world_file(const std::string& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored))
    return !exists(std::filesystem::symlink_status(file, ignored));
  const Result<Recording> older = Recording::open(file);
  return older && older->header().numbered_file == std::filesystem::path(file).filename();
}

std::map<int, std::string> find_world_files(const std::string& path) {
  namespace fs = std::filesystem;
  const std::size_t number_at = fs::path(path).stem().string().size() + 1;
  std::map<int, std::string> files;
  std::error_code error;
  for (fs::directory_iterator entry(fs::absolute(path, error).parent_path(), error), end;
       entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    int world = 0;
    if (name.size() > number_at)
      std::from_chars(&name[number_at], name.data() + name.size(), world);
    const std::string file = path_of_world(path, world);
    if (world > 1 && fs::path(file).filename() == name) files.emplace(world, file);
  }
  return files;
}

}  // namespace rwd
