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

  const std::string no_system_box2d = "-DCMAKE_DISABLE_FIND_PACKAGE_box2d=ON";
};

TEST_F(OwnBox2d, IsFoundBehindAWrapperAndItsPrivateSettingsReachRewindAndTheGame) {
  scratch.write("own/box2d/b2_distance_joint.h", "float m_minLength;");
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
  const auto command_for = [&](const std::string& object) {
    return shell("ninja -C build -t commands game | grep -e '-o [^ ]*" + object + ".* -c '").out;
  };
  for (const char* object : {"unity_snapshot", "game.dir"}) {
    EXPECT_THAT(command_for(object),
                testing::AllOf(HasSubstr("-DB2_USER_SETTINGS"), HasSubstr("/own "),
                               HasSubstr("/settings "), HasSubstr("portable_math.h")));
  }
  EXPECT_THAT(command_for("unity_snapshot"), HasSubstr("-fno-rtti"));
}

TEST_F(OwnBox2d, RewindCanBeInstalledWithTheGamesOwnTargets) {
  scratch.write("own/box2d/b2_distance_joint.h", "float m_minLength;");
  EXPECT_THAT(configure("add_box2d(box2d)\nadd_library(libzstd_static empty.cpp)\nadd_rewind()\n",
                        "-DRWD_INSTALL=ON"),
              testing::AllOf(HasSubstr("Generating done"), testing::Not(HasSubstr("Error"))));
}

TEST_F(OwnBox2d, AnotherVersionStopsWithASentence) {
  for (const auto& [header, version] :
       {std::pair("box2d/b2_distance_joint.h", "is Box2D 2.4.0."),
        std::pair("box2d/id.h", "is Box2D 3."),
        std::pair("Box2D/Common/b2Settings.h", "is a Box2D from before 2.4.")}) {
    std::filesystem::remove_all(scratch.path("own"));
    scratch.write(std::string("own/") + header, "");
    EXPECT_THAT(configure("add_box2d(box2d)\nadd_rewind()\n"),
                HasSubstr(std::string("Rewind needs Box2D 2.4.1 or 2.4.2, and the target box2d ") +
                          version));
  }
}

TEST_F(OwnBox2d, AMistakeInTheProjectIsNamed) {
  EXPECT_THAT(configure("add_rewind()\nadd_box2d(box2d)\n"), HasSubstr("Add Box2D first."));
  EXPECT_THAT(configure("set(RWD_BOX2D_TARGET typo)\nadd_rewind()\n"),
              HasSubstr("there is no such target"));
  EXPECT_THAT(configure("add_rewind()\nfind_package(box2d)\nrwd_portable_math(box2d::box2d)\n"),
              HasSubstr("this project does not compile box2d::box2d"));
  EXPECT_THAT(configure("add_rewind()\nrwd_portable_math(typo)\n"),
              HasSubstr("there is no target typo"));
  EXPECT_THAT(configure("add_box2d(physics)\nadd_rewind()\nrwd_portable_math(physics)\n"),
              HasSubstr("name it in RWD_BOX2D_TARGET"));
  EXPECT_THAT(configure("add_box2d(box2d)\nadd_rewind()\n"),
              HasSubstr("It may get the system's instead."));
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
