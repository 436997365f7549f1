#include <fstream>

#include "support/support.h"

namespace rwd::test {
namespace {

/// Each may include itself and those before it.
const std::vector<std::string> layers{"core",    "schema",   "embedded",  "model",
                                      "physics", "scenario", "recording", "replay",
                                      "verify",  "timeline", "embed"};

bool may_include(const std::string& layer, const std::string& header) {
  if (header.starts_with("box2d/")) return layer == "physics";
  if (!header.starts_with("rwd/")) return true;
  const std::string other = header.substr(4, header.find('/', 4) - 4);
  if (header == "rwd/physics/access.h" || header == "rwd/physics/crossing.h")
    return layer == "physics";
  const auto own = std::ranges::find(layers, layer);
  return own != layers.end() && std::ranges::find(layers, other) <= own;
}

TEST(Layering, EachFolderIncludesOnlyThoseAboveIt) {
  const std::filesystem::path root = source_path("src/rwd");
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (!entry.is_regular_file() || entry.path().parent_path() == root) continue;
    const std::string layer = *entry.path().lexically_relative(root).begin();
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with("#include ")) continue;
      ++includes;
      EXPECT_TRUE(may_include(layer, line.substr(10, line.find_first_of("\">", 10) - 10)))
          << entry.path() << ": " << line;
    }
  }
  EXPECT_GT(includes, 100);
}

TEST(Layering, TheRuleCanFail) {
  EXPECT_FALSE(may_include("model", "rwd/physics/world.h"));
  EXPECT_FALSE(may_include("verify", "box2d/box2d.h"));
  EXPECT_FALSE(may_include("replay", "rwd/physics/access.h"));
  EXPECT_FALSE(may_include("unlisted", "rwd/core/result.h"));
}

}  // namespace
}  // namespace rwd::test
