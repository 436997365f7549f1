#include <fstream>
#include <map>
#include <set>

#include "support/support.h"

namespace rwd::test {
namespace {

/// Each folder may include itself and those before it. A subfolder that is not listed counts as its
/// parent.
const Words layers{// rwd::snapshot
                   "include", "math", "system", "base", "schema", "run", "box2d2/state",
                   "box2d2/live", "box2d2/identity", "box2d2/snapshot", "box2d3/glue",
                   "box2d3/state", "box2d3/live", "box2d3/snapshot", "box2d3/game", "ring",
                   // rwd::record
                   "file", "box2d2/tape", "box2d2/record", "box2d3/record", "ring/recorder",
                   // rwd::c
                   "c",
                   // rwd::rwd
                   "box2d2/scene", "box2d2/world", "scenario", "box2d2/replay", "timeline",
                   // rewind-cli
                   "run/compare", "log", "recorded", "box2d2/cause", "box2d2/run", "box2d3/run",
                   "check/present", "check/process", "check/scenario_run", "check/recordings",
                   "check/program", "check/diff", "check/export", "check/view", "check/sweep",
                   "check/gate", "check/windows"};

/// The layers that may include Box2D, or anything that opens its private members.
const Words near_box2d{"box2d2/live", "box2d2/identity", "box2d2/tape", "box2d2/scene",
                       "box2d2/world"};

/// Outside of system/, the two lower libraries include nothing else but standard C++.
const Words portable_headers{"rwd/", "box2d/", "fmt/", "xxhash.h", "zstd.h", "flatbuffers/"};

/// The first layer that may use each package or installed header.
const std::map<std::string, std::string> first_users{{"zstd.h", "file"},
                                                     {"flatbuffers/", "file"},
                                                     {"toml++/", "scenario"},
                                                     {"nlohmann/", "scenario"},
                                                     {"embedded/", "scenario"},
                                                     {"sys/wait.h", "check/process"},
                                                     {"rwd/recorder.h", "box2d3/game"},
                                                     {"rwd/binding.h", "timeline"},
                                                     {"rwd/context.h", "timeline"},
                                                     {"rwd/timeline.h", "timeline"}};

/// Its position among the layers, or past the end.
std::size_t rank_of(const std::string& path) {
  std::size_t best = layers.size();
  for (std::size_t i = 0; i < layers.size(); ++i)
    if (path.starts_with(layers[i] + '/')) best = i;
  return best;
}

bool is_ours(const std::string& header) {
  return std::filesystem::is_regular_file(source_path("src/" + header));
}

Words includes_of(const std::string& file) {
  Words headers;
  std::ifstream text(source_path("src/" + file));
  for (std::string line; std::getline(text, line);)
    if (line.starts_with("#include "))
      headers.push_back(line.substr(10, line.find_first_of("\">", 10) - 10));
  return headers;
}

/// With their paths from src/.
Words sources_in(const std::string& folder) {
  const std::filesystem::path root = source_path("src");
  Words files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder))
    if (entry.path().extension() == ".h" || entry.path().extension() == ".cpp")
      files.push_back(entry.path().lexically_relative(root));
  return files;
}

/// The includes that lead from a file to an engine's header or its `State`. Empty if none do.
std::string way_to_an_engine(const std::string& file, std::set<std::string>& seen) {
  if (file.starts_with("box2d") || file == "schema/state.h") return file;
  if (!is_ours(file) || !seen.insert(file).second) return "";
  for (const std::string& header : includes_of(file))
    if (const std::string way = way_to_an_engine(header, seen); !way.empty())
      return file + " > " + way;
  return "";
}

/// Both paths are from src/.
bool may_include(const std::string& file, const std::string& header) {
  const std::size_t own = rank_of(file);
  if (own == layers.size()) return false;
  const bool is_standard = header.find('.') == std::string::npos;
  if (file == "box2d3/glue/glue.h") return header.starts_with("std");
  if (file == "include/rwd/c.h") return header.starts_with("std") || header == "rwd/engine.h";
  if (file == "include/rwd/engine.h") return header == "box2d/id.h";
  if (layers[own] == "include") return is_standard || header.starts_with("rwd/");
  // The C interface is a layer over the public one.
  if (layers[own] == "c" && is_ours(header))
    return header == "base/try.h" || rank_of(header) == own;
  if (header == "fmt/core.h") return false;  // Since 12.2 it lacks fmt::format.
  if (layers[own] == "math" || layers[own] == "system")
    return !is_ours(header) || rank_of(header) == own;
  if (own <= rank_of("c/file.h") && !is_ours(header) && !is_standard &&
      std::ranges::none_of(portable_headers,
                           [&](const std::string& name) { return header.starts_with(name); }))
    return false;
  // These two tell how Box2D is configured, and declare none of its classes.
  if (header == "box2d/b2_settings.h" || header == "box2d/b2_api.h") return true;
  // Box2D 2.4 is included through its engine.h.
  if (header == "box2d/box2d.h") return layers[own] == "box2d3/game";
  if (header.starts_with("box2d/") || header == "box2d2/live/engine.h" ||
      header.ends_with("/access.h") || header.ends_with("/fields.h")) {
    if (std::ranges::count(near_box2d, layers[own]) == 0) return false;
  }
  for (const auto& [prefix, first] : first_users) {
    if (header.starts_with(prefix) && own < rank_of(first + "/file.h")) return false;
  }
  return !is_ours(header) || rank_of(header) <= own;
}

TEST(Layering, EachFolderIncludesOnlyThoseBeforeIt) {
  int includes = 0;
  for (const std::string& file : sources_in("")) {
    for (const std::string& header : includes_of(file)) {
      ++includes;
      EXPECT_TRUE(may_include(file, header)) << file << " includes " << header;
    }
  }
  EXPECT_GT(includes, 100);
}

TEST(Layering, DiffViewAndExportKnowNoEngine) {
  std::set<std::string> seen;
  for (const char* folder : {"run", "check/diff", "check/view", "check/export"})
    for (const std::string& file : sources_in(folder)) EXPECT_EQ(way_to_an_engine(file, seen), "");
  EXPECT_GT(seen.size(), 50U);
}

TEST(Layering, TheRulesCanFail) {
  EXPECT_FALSE(may_include("box2d2/state/a.h", "box2d2/live/engine.h"));
  EXPECT_FALSE(may_include("ring/a.cpp", "file/codec.h"));
  EXPECT_FALSE(may_include("ring/a.cpp", "zstd.h"));
  EXPECT_FALSE(may_include("ring/a.cpp", "fmt/core.h"));
  EXPECT_FALSE(may_include("c/a.cpp", "ring/ring.h"));
  EXPECT_FALSE(may_include("file/a.cpp", "unistd.h"));
  EXPECT_FALSE(may_include("system/a.cpp", "base/fail.h"));
  EXPECT_FALSE(may_include("ring/recorder/a.cpp", "toml++/toml.h"));
  EXPECT_FALSE(may_include("check/diff/a.cpp", "box2d/b2_body.h"));
  EXPECT_FALSE(may_include("box2d2/replay/a.cpp", "box2d2/live/access.h"));
  EXPECT_FALSE(may_include("box2d3/live/a.cpp", "box2d/box2d.h"));
  EXPECT_FALSE(may_include("include/rwd/a.h", "base/fail.h"));
  EXPECT_FALSE(may_include("box2d2/unlisted/a.h", "rwd/result.h"));
  std::set<std::string> seen;
  EXPECT_NE(way_to_an_engine("check/recordings/replay.cpp", seen), "");
}

}  // namespace
}  // namespace rwd::test
