#pragma once

// What any test may use, on any platform.

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "file/file.h"
#include "schema/state.h"

namespace rwd::test {

/// The value of a result that the test needs in order to go on.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// "reason: message" of a failed result, or "ok".
template <class T>
std::string outcome(const Result<T>& result) {
  if (result) return "ok";
  return std::string(name_of(result.error().reason)) + ": " + result.error().message;
}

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
