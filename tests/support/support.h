#pragma once

// What any test may use, on any platform.

#include <filesystem>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "file/file.h"
#include "schema/state.h"

#include "support/results.h"

namespace rwd::test {

/// "equal", or the first difference.
std::string comparison(const State& a, const State& b);

using Words = std::vector<std::string>;

/// A path in the checkout.
std::string source_path(const std::string& relative);

std::string read_bytes(const std::string& path);

/// A folder that lasts as long as the test.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name = "") const {
    return folder_ + '/' + name;
  }

  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& content) const;

 private:
  std::string folder_;
};

std::string copies_of(std::string_view unit, std::size_t count);

}  // namespace rwd::test
