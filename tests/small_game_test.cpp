// A game that wants only rollback needs no other part of Rewind, and none of their packages.

#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class SmallGame : public Cli {
 protected:
  /// With Rewind as a subproject, on a machine where CMake finds no package but Box2D and fmt.
  [[nodiscard]] Ran configure(const std::string& library) const {
    return shell(R"(cmake -S "$SOURCE/tests/small_game" -B build -G Ninja -DREWIND="$SOURCE" )"
                 "-DCMAKE_DISABLE_FIND_PACKAGE_{zstd,tomlplusplus,FlatBuffers,nlohmann_json,"
                 "PkgConfig}=ON "
                 "-DLIBRARY=" +
                 library);
  }
};

TEST_F(SmallGame, RunsWithNoLibraryButBox2D) {
  EXPECT_EQ(shell("rwd-test-small-game").out, "undid 5 bodies\n");
  const std::string loaded = shell("ldd \"$(type -P rwd-test-small-game)\"").out;
  EXPECT_THAT(loaded, HasSubstr("libbox2d"));
  EXPECT_THAT(loaded, Not(ContainsRegex("zstd|toml|flatbuffers|fmt|xxhash")));
}

TEST_F(SmallGame, BuildsOneLibraryAndNoGenerator) {
  const Ran configured = configure("rwd::snapshot");
  ASSERT_EQ(configured.status, 0) << configured;
  EXPECT_EQ(shell(R"(ninja -C build -t commands | grep -o 'CMakeFiles/[a-z_-]*[.]dir' | sort -u)")
                .lines(),
            (Words{"CMakeFiles/rwd-snapshot.dir", "CMakeFiles/small-game.dir"}));
  EXPECT_THAT(shell("ninja -C build -t commands").out, Not(ContainsRegex("zstd|toml|flatbuffers")));
}

TEST_F(SmallGame, LinkingALibraryThatIsLeftOutNamesThePackage) {
  for (const std::string& library : Words{"record", "rwd"}) {
    const Ran configured = configure("rwd::" + library);
    EXPECT_NE(configured.status, 0);
    EXPECT_THAT(configured.err, HasSubstr(library + "_needs_zstd"));
  }
}

}  // namespace
}  // namespace rwd::test
