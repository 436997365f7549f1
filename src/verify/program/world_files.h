#pragma once

// The files of a program's worlds: RUN.rwd, RUN.2.rwd, RUN.3.rwd and so on.

#include <map>
#include <string>

namespace rwd {

/// `path` is that of world 1.
[[nodiscard]] std::string path_of_world(const std::string& path, int world);

/// The files beside `path` that are named like those of worlds after the first, by their numbers.
[[nodiscard]] std::map<int, std::string> find_world_files(const std::string& path);

}  // namespace rwd
