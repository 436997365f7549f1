#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/reports.h"

namespace rwd::test {

struct Ran {
  int status = 0;
  std::string out;
  std::string err;

  [[nodiscard]] std::vector<std::string> lines() const;

  /// The last line of standard output.
  [[nodiscard]] std::string verdict() const;

  /// The value of a key of the verdict, or "<none>".
  [[nodiscard]] std::string operator[](const std::string& key) const;
};

std::ostream& operator<<(std::ostream& stream, const Ran& ran);

/// The value of a key of a result line, or "<none>".
std::string value_of(const std::string& line, const std::string& key);

/// Runs rewind-cli as a user does: from a shell, in a folder of its own.
class Cli : public testing::Test {
 protected:
  /// `rewind-cli` is on the PATH, and $SOURCE is the checkout.
  [[nodiscard]] Ran shell(const std::string& command) const;
  [[nodiscard]] Ran cli(const std::string& arguments) const {
    return shell("rewind-cli " + arguments);
  }

  /// For a step that only prepares the test.
  Ran ok(const std::string& arguments) const;

  /// Records a program that is to crash, or to exit with an error.
  Ran record_failing(const std::string& program) const;

  [[nodiscard]] std::string read(const std::string& name) const {
    return read_bytes(scratch.path(name));
  }
  [[nodiscard]] bool exists(const std::string& name) const {
    return std::filesystem::exists(scratch.path(name));
  }

  Scratch scratch;
};

inline const std::string lab = "\"$SOURCE/scenarios/rewind-lab.toml\"";

MATCHER(Passes, "exits 0 with a PASS verdict") {
  return arg.status == 0 && arg.verdict().find("_PASS") != std::string::npos;
}

MATCHER_P2(FailsWith, status, reason, "") {
  return arg.status == status && arg.verdict().find("_FAIL") != std::string::npos &&
         arg["reason"] == reason;
}

}  // namespace rwd::test
