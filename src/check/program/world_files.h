#pragma once

// The files of a program's worlds: RUN.rwd, RUN.2.rwd, RUN.3.rwd and so on.

#include <map>
#include <string>

namespace rwd {

/// `path` is that of world 1.
[[nodiscard]] std::string path_of_world(const std::string& path, int world);

/// True if there is no such file, or if an earlier run has made it for one of its worlds.
[[nodiscard]] bool may_replace_world_file(const std::string& file);

/// The files beside `path` that are named like those of worlds after the first, by their numbers.
[[nodiscard]] std::map<int, std::string> find_world_files(const std::string& path);

}  // namespace rwd
