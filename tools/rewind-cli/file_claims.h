#pragma once

#include <map>
#include <string>
#include <vector>

#include "rwd/result.h"

namespace rwd::cli {

/// The files of one invocation, as they become known. A claim fails with `usage` if an output
/// would destroy an input or another output. The outputs in such a clash are no longer allowed.
class FileClaims {
 public:
  Result<> reads(const std::string& path);
  Result<> writes(const std::string& path);

  /// For a writer that takes another partial name if the usual one is its input.
  Result<> writes_sparing_inputs(const std::string& path);

  [[nodiscard]] bool may_write(const std::string& path) const;

 private:
  struct Output {
    std::string path;
    std::string partial;

    [[nodiscard]] bool touches(const std::string& file) const;
  };

  Result<> add(Output output);

  std::vector<std::string> inputs_;
  /// Each output under both of its resolved names: a program may have thousands of worlds.
  std::map<std::string, Output> outputs_;
};

}  // namespace rwd::cli
