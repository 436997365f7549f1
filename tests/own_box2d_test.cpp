// How Rewind's CMake takes a game's Box2D. `make test-platforms` builds and runs such games.

#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class OwnBox2d : public Cli {
 protected:
  /// Configures a game, and returns all that CMake says as one line.
  std::string configure(const std::string& lines, const std::string& options = "") {
    scratch.write("empty.cpp", "");
    scratch.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.25)\nproject(game CXX)\n"
        "macro(add_rewind)\n add_subdirectory($ENV{SOURCE} rewind)\nendmacro()\n"
        "function(add_box2d name)\n add_library(${name} empty.cpp)\n"
        " target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_SOURCE_DIR}/own>)\n"
        "endfunction()\n" +
            lines);
    return shell("cmake -S . -B build -G Ninja " + options + " 2>&1 | tr -s '\\n ' ' '").out;
  }

  void write_headers() const {
    scratch.write("own/box2d/b2_world.h", "");
    scratch.write("own/box2d/b2_distance_joint.h", "float m_minLength;");
    scratch.write("own/src/b2_world.cpp", "");
  }

  /// How an object file of the target `game`, or of what that links, is compiled.
  [[nodiscard]] std::string command_for(const std::string& object) const {
    return shell("ninja -C build -t commands game | grep -e '-o [^ ]*" + object + ".* -c '").out;
  }

  /// A game that has Box2D's sources among its own.
  static std::string game_with_box2d(const std::string& kind = "executable(game") {
    return "add_" + kind + " empty.cpp own/src/b2_world.cpp)\n";
  }

  const std::string no_system_box2d = "-DCMAKE_DISABLE_FIND_PACKAGE_box2d=ON";
};

TEST_F(OwnBox2d, IsFoundBehindAWrapperAndItsPrivateSettingsReachRewindAndTheGame) {
  write_headers();
  EXPECT_THAT(configure(R"(add_box2d(physics)
                           target_compile_definitions(physics PRIVATE B2_USER_SETTINGS)
                           target_include_directories(physics PRIVATE settings)
                           target_compile_options(physics PRIVATE -fno-rtti)
                           add_library(wrapper INTERFACE)
                           target_link_libraries(wrapper INTERFACE physics)
                           add_library(engine::physics ALIAS wrapper)
                           set(RWD_BOX2D_TARGET engine::physics)
                           add_rewind()
                           rwd_portable_math(engine::physics)
                           add_executable(game empty.cpp)
                           target_link_libraries(game PRIVATE rwd::snapshot))",
                        no_system_box2d),
              HasSubstr("Generating done"));
  for (const char* object : {"unity_snapshot", "game.dir"}) {
    EXPECT_THAT(command_for(object),
                testing::AllOf(HasSubstr("-DB2_USER_SETTINGS"), HasSubstr("/own "),
                               HasSubstr("/settings "), HasSubstr("portable_math.h")));
  }
  EXPECT_THAT(command_for("unity_snapshot"), HasSubstr("-fno-rtti"));
}

TEST_F(OwnBox2d, ATargetThatLinksOnlyBox2DSeesItsUserSettings) {
  write_headers();
  scratch.write("physics/CMakeLists.txt",
                "add_compile_definitions(B2_USER_SETTINGS)\n"
                "add_library(box2d ../empty.cpp)\n"
                "target_include_directories(box2d PUBLIC ../own PRIVATE settings)\n");
  configure(R"(add_subdirectory(physics)
               add_executable(game empty.cpp)
               target_link_libraries(game PRIVATE box2d)
               add_rewind())");
  EXPECT_THAT(command_for("game.dir"),
              testing::AllOf(HasSubstr("-DB2_USER_SETTINGS"), HasSubstr("/settings ")));
}

TEST_F(OwnBox2d, TheGamesFlagsReachRewindAndItsStandardDoesNot) {
  configure(R"(set(CMAKE_CXX_FLAGS_RELEASE "-Os -fno-rtti -DGAME_FLAG")
               add_compile_options(-std=c++17)
               include_directories(engine)
               add_rewind()
               add_executable(game empty.cpp)
               target_link_libraries(game PRIVATE rwd::c))",
            "-DCMAKE_BUILD_TYPE=Release");
  const std::string library = command_for("unity_snapshot");
  EXPECT_THAT(library, HasSubstr("-Os -fno-rtti -DGAME_FLAG"));
  EXPECT_GT(library.rfind("-std=c++20"), library.rfind("-std=c++17"));
  EXPECT_LT(library.find(source_path("src ")), library.find("/engine "));
  EXPECT_THAT(command_for("game.dir"), testing::Not(HasSubstr("++20")));
}

TEST_F(OwnBox2d, MayBeAmongTheGamesOwnSources) {
  write_headers();
  for (const char* kind : {"executable(game", "library(game SHARED", "library(game STATIC"}) {
    EXPECT_THAT(configure(game_with_box2d(kind) + R"(add_rewind()
                  target_include_directories(game PRIVATE own)
                  target_compile_definitions(game PRIVATE B2_USER_SETTINGS)
                  target_compile_options(game PUBLIC -ffast-math)
                  rwd_portable_math(game)
                  target_link_libraries(game PRIVATE $<1:rwd::record>)
                  add_executable(launcher empty.cpp)
                  add_dependencies(launcher game))"),
                testing::AllOf(HasSubstr("Generating done"), testing::Not(HasSubstr("Error"))));
    const std::string commands = shell("ninja -C build -t commands").out;
    EXPECT_THAT(commands, testing::Not(HasSubstr("libbox2d")));
    EXPECT_THAT(
        shell("ninja -C build -t commands rwd-snapshot | grep -e ' -c .*unity_snapshot'").out,
        testing::AllOf(HasSubstr("-DB2_USER_SETTINGS"), HasSubstr("/own "),
                       HasSubstr("portable_math.h"),
                       testing::ContainsRegex("-ffast-math.*-fno-fast-math")));
  }
}

TEST_F(OwnBox2d, PortableMathsReachesTheObjectsThatItIsMadeOf) {
  write_headers();
  configure(R"(add_library(objects OBJECT own/src/b2_world.cpp)
               add_library(box2d $<TARGET_OBJECTS:objects>)
               target_include_directories(box2d PUBLIC own)
               add_rewind()
               rwd_portable_math(box2d)
               add_executable(game empty.cpp)
               target_link_libraries(game PRIVATE box2d))");
  EXPECT_THAT(command_for("objects.dir"), HasSubstr("portable_math.h"));
}

TEST_F(OwnBox2d, AWrapperMayStandForTheSystems) {
  EXPECT_THAT(configure("add_library(box2d INTERFACE)\n"
                        "target_link_libraries(box2d INTERFACE -lbox2d)\nadd_rewind()\n"),
              HasSubstr("Generating done"));
}

TEST_F(OwnBox2d, AGameThatLinksNothingOfRewindNeedsNoneOfItsPackages) {
  EXPECT_THAT(configure("add_rewind()\n", "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON"),
              testing::AllOf(HasSubstr("Generating done"), testing::Not(HasSubstr("Error"))));
}

TEST_F(OwnBox2d, TheSystemsIsNeverTakenInPlaceOfTheGames) {
  write_headers();
  const auto names_game = HasSubstr("The target game has a Box2D of its own");
  EXPECT_THAT(configure("add_rewind()\n" + game_with_box2d()), names_game);
  EXPECT_THAT(configure("add_executable(game empty.cpp)\nadd_rewind()\n"
                        "target_include_directories(game PRIVATE own)\n"),
              names_game);
  EXPECT_THAT(configure(R"(add_library(physics STATIC IMPORTED)
                           target_include_directories(physics INTERFACE ${CMAKE_SOURCE_DIR}/own)
                           add_executable(game empty.cpp)
                           target_link_libraries(game PRIVATE physics)
                           add_rewind())"),
              names_game);
  EXPECT_THAT(
      configure(game_with_box2d() + game_with_box2d("executable(editor") + "add_rewind()\n"),
      HasSubstr("The targets game and editor each compile Box2D."));
  EXPECT_THAT(configure(game_with_box2d() + "target_include_directories(game PRIVATE own)\n"
                                            "add_rewind()\n",
                        "-DRWD_BUILD_TOOLS=ON"),
              HasSubstr("rewind-cli cannot link game"));
}

TEST_F(OwnBox2d, ZstdIsFoundByPkgConfigToo) {
  configure(
      "add_rewind()\nadd_executable(game empty.cpp)\n"
      "target_link_libraries(game PRIVATE rwd::record)\n",
      "-DCMAKE_DISABLE_FIND_PACKAGE_zstd=ON");
  EXPECT_THAT(shell("ninja -C build -t commands game | tail -n 1").out, HasSubstr("libzstd.so"));
}

TEST_F(OwnBox2d, TheSharedLibraryForCNeedsASharedOne) {
  write_headers();
  EXPECT_THAT(configure("add_box2d(box2d)\nadd_rewind()\nadd_executable(game empty.cpp)\n"
                        "target_link_libraries(game PRIVATE rwd::c_shared)\n"),
              HasSubstr("c_shared_needs_a_shared_Box2D"));
}

TEST_F(OwnBox2d, RewindCanBeInstalledWithTheGamesOwnTargets) {
  write_headers();
  EXPECT_THAT(configure("add_box2d(box2d)\nadd_library(libzstd_static empty.cpp)\nadd_rewind()\n",
                        "-DRWD_INSTALL=ON"),
              testing::AllOf(HasSubstr("Generating done"), testing::Not(HasSubstr("Error"))));
}

TEST_F(OwnBox2d, AProjectThatHasOnlyCLinksTheLibrariesOfCpp) {
  scratch.write("game.c", "");
  scratch.write("CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.25)\nproject(game "
                "C)\nadd_subdirectory($ENV{SOURCE} rewind)\n"
                "add_executable(game game.c)\ntarget_link_libraries(game PRIVATE rwd::c)\n");
  EXPECT_THAT(shell("cmake -S . -B build -G Ninja && ninja -C build -t commands game").verdict(),
              testing::ContainsRegex("librwd-snapshot.a .*-lstdc"));
}

TEST_F(OwnBox2d, AnotherVersionStopsWithASentence) {
  for (const auto& [header, version] :
       {std::pair("box2d/b2_distance_joint.h", "is Box2D 2.4.0."),
        std::pair("Box2D/Common/b2Settings.h", "is a Box2D from before 2.4.")}) {
    std::filesystem::remove_all(scratch.path("own"));
    scratch.write(std::string("own/") + header, "");
    if (std::string_view(header).ends_with("joint.h")) scratch.write("own/box2d/b2_world.h", "");
    EXPECT_THAT(
        configure("add_box2d(box2d)\nadd_rewind()\n"),
        HasSubstr(
            std::string("Rewind needs Box2D 2.4.1, 2.4.2, 3.1.0 or 3.1.1, and the target box2d ") +
            version));
  }
}

TEST_F(OwnBox2d, ABox2d3ThatIsNoReleaseOf31StopsWithASentence) {
  scratch.write("own/box2d/id.h", "");
  EXPECT_THAT(configure("add_box2d(box2d)\nadd_rewind()\n"),
              HasSubstr("Add the source of 3.1.0 or 3.1.1"));
  scratch.write("own/src/solver_set.c", "");
  const std::string from_source =
      "add_box2d(box2d)\ntarget_sources(box2d PRIVATE own/src/solver_set.c)\nadd_rewind()\n";
  EXPECT_THAT(configure(from_source),
              HasSubstr("that of the target box2d is another version, or edited"));
  scratch.write("own/src/physics_world.h", "");
  EXPECT_THAT(configure(from_source),
              HasSubstr("snapshots of its own: b2World_Snapshot and b2World_Restore"));
}

TEST_F(OwnBox2d, AMistakeInTheProjectIsNamed) {
  EXPECT_THAT(configure("add_box2d(box2d)\nadd_rewind()\n"),
              HasSubstr("sees that in none of the include folders of box2d"));
  write_headers();
  EXPECT_THAT(configure("add_rewind()\nadd_box2d(box2d)\n"), HasSubstr("Add Box2D first."));
  EXPECT_THAT(configure("set(RWD_BOX2D_TARGET typo)\nadd_rewind()\n"),
              HasSubstr("there is no such target"));
  EXPECT_THAT(configure("add_rewind()\nfind_package(box2d)\nrwd_portable_math(box2d::box2d)\n"),
              HasSubstr("this project does not compile box2d::box2d"));
  EXPECT_THAT(configure("add_rewind()\nrwd_portable_math(typo)\n"),
              HasSubstr("there is no target typo"));
  EXPECT_THAT(configure("add_box2d(physics)\nadd_rewind()\nrwd_portable_math(physics)\n"),
              HasSubstr("name it in RWD_BOX2D_TARGET"));
  EXPECT_THAT(configure("add_custom_target(box2d)\nadd_rewind()\n"), HasSubstr("is no library"));
  EXPECT_THAT(configure("add_library(box2d INTERFACE)\n"
                        "target_sources(box2d INTERFACE own/src/b2_world.cpp)\nadd_rewind()\n"),
              HasSubstr("into all that links it"));
  scratch.write("third_party/CMakeLists.txt", "add_library(box2d STATIC IMPORTED)\n");
  EXPECT_THAT(configure("add_subdirectory(third_party)\nadd_rewind()\n"),
              HasSubstr("must be GLOBAL"));
  EXPECT_THAT(configure("add_rewind()\n", no_system_box2d), HasSubstr("Rewind finds no Box2D."));
}

TEST_F(OwnBox2d, PortableMathsRefusesFlagsThatWouldUndoIt) {
  scratch.write("game.cpp", "#include <cmath>\nfloat aim() { return std::sinf(M_PI); }\n");
  const auto compile = [&](const std::string& flags) {
    return shell(R"(c++ -fsyntax-only -include "$SOURCE/src/math/portable_math.h" game.cpp )" +
                 flags)
        .err;
  };
  EXPECT_EQ(compile("-std=c++11 -Wall -Wextra -Wconversion -Wno-float-conversion"), "");
  for (const char* flags :
       {"-ffast-math", "-ffast-math -fno-finite-math-only", "-ffinite-math-only"})
    EXPECT_THAT(compile(flags), HasSubstr("cannot give the same bits with -ffast-math"));
#ifdef __x86_64__
  EXPECT_THAT(compile("-mfpmath=387"), HasSubstr("on the x87 unit"));
#endif
}

}  // namespace
}  // namespace rwd::test
