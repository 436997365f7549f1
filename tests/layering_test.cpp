#include <fstream>
#include <map>

#include "support/support.h"

namespace rwd::test {
namespace {

/// Each folder may include itself and those before it. A subfolder counts as its parent.
const Words layers{"include",
                   "math",
                   "system",
                   "snapshot/base",
                   "schema",
                   "snapshot/state",
                   "snapshot/box2d",
                   "snapshot/identity",
                   "snapshot",
                   "record/format",
                   "record/tape",
                   "record",
                   "simulate/scene",
                   "simulate/world",
                   "simulate/scenario",
                   "simulate/reader",
                   "simulate/replay",
                   "simulate/timeline",
                   "verify/present",
                   "verify/process",
                   "verify/runs",
                   "verify/recordings",
                   "verify/program",
                   "verify/diff",
                   "verify/view",
                   "verify/sweep",
                   "verify/gate"};

/// The layers that may include Box2D, or anything that opens its private members.
const Words near_box2d{"snapshot/box2d", "snapshot/identity", "record/tape", "simulate/scene",
                       "simulate/world"};

/// Outside of system/, the two lower libraries include nothing else but standard C++.
const Words portable_headers{"rwd/", "box2d/", "fmt/", "xxhash.h", "zstd.h", "flatbuffers/"};

/// The first layer that may use each package or installed header.
const std::map<std::string, std::string> first_users{{"zstd.h", "record/format"},
                                                     {"flatbuffers/", "record/format"},
                                                     {"toml++/", "simulate/scenario"},
                                                     {"nlohmann/", "simulate/scenario"},
                                                     {"embedded/", "simulate/scenario"},
                                                     {"sys/wait.h", "verify/process"},
                                                     {"rwd/recorder.h", "record/tape"},
                                                     {"rwd/binding.h", "simulate/timeline"},
                                                     {"rwd/context.h", "simulate/timeline"},
                                                     {"rwd/timeline.h", "simulate/timeline"}};

/// Its position among the layers, or past the end.
std::size_t rank_of(const std::string& path) {
  std::size_t best = layers.size();
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const std::string folder = layers[i] + '/';
    if (!path.starts_with(folder)) continue;
    // A library's own folder holds only the files that lie directly in it.
    const bool is_library = layers[i] == "snapshot" || layers[i] == "record";
    if (!is_library || path.find('/', folder.size()) == std::string::npos) best = i;
  }
  return best;
}

/// Both paths are from src/.
bool may_include(const std::string& file, const std::string& header) {
  const std::size_t own = rank_of(file);
  if (own == layers.size()) return false;
  const bool is_standard = header.find('.') == std::string::npos;
  if (layers[own] == "include") return is_standard || header.starts_with("rwd/");
  const bool is_ours = std::filesystem::exists(source_path("src/" + header));
  if (layers[own] == "math" || layers[own] == "system") return !is_ours || rank_of(header) == own;
  if (own <= rank_of("record/file.h") && !is_ours && !is_standard &&
      std::ranges::none_of(portable_headers,
                           [&](const std::string& name) { return header.starts_with(name); }))
    return false;
  // These two tell how Box2D is configured, and declare none of its classes.
  if (header == "box2d/b2_settings.h" || header == "box2d/b2_api.h") return true;
  if (header == "box2d/box2d.h") return false;  // See engine.h.
  if (header.starts_with("box2d/") || header.ends_with("/engine.h") ||
      header.ends_with("/access.h") || header.ends_with("/fields.h")) {
    if (std::ranges::count(near_box2d, layers[own]) == 0) return false;
  }
  for (const auto& [prefix, first] : first_users) {
    if (header.starts_with(prefix) && own < rank_of(first + "/file.h")) return false;
  }
  return !is_ours || rank_of(header) <= own;
}

TEST(Layering, EachFolderIncludesOnlyThoseBeforeIt) {
  const std::filesystem::path root = source_path("src");
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with("#include ")) continue;
      ++includes;
      const std::string header = line.substr(10, line.find_first_of("\">", 10) - 10);
      EXPECT_TRUE(may_include(entry.path().lexically_relative(root), header))
          << entry.path() << ": " << line;
    }
  }
  EXPECT_GT(includes, 100);
}

TEST(Layering, TheRuleCanFail) {
  EXPECT_FALSE(may_include("snapshot/state/a.h", "snapshot/box2d/capture.h"));
  EXPECT_FALSE(may_include("snapshot/a.cpp", "record/format/codec.h"));
  EXPECT_FALSE(may_include("snapshot/a.cpp", "zstd.h"));
  EXPECT_FALSE(may_include("record/format/a.cpp", "unistd.h"));
  EXPECT_FALSE(may_include("system/a.cpp", "snapshot/base/fail.h"));
  EXPECT_FALSE(may_include("record/a.cpp", "toml++/toml.h"));
  EXPECT_FALSE(may_include("verify/diff/a.cpp", "box2d/b2_body.h"));
  EXPECT_FALSE(may_include("simulate/replay/a.cpp", "snapshot/box2d/access.h"));
  EXPECT_FALSE(may_include("include/rwd/a.h", "snapshot/base/fail.h"));
  EXPECT_FALSE(may_include("snapshot/unlisted/a.h", "rwd/result.h"));
}

}  // namespace
}  // namespace rwd::test
