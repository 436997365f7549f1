#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "rwd/result.h"
#include "schema/scene.h"

namespace rwd {

/// Finds a scene's bodies or joints as a person calls them: by name, or by id.
class Names {
 public:
  explicit Names(const std::vector<SceneBody>& bodies);
  explicit Names(const std::vector<SceneJoint>& joints);

  /// Adds the next id.
  void add(std::string_view name);

  /// Fails if no name or several match, unless `word` is a number. An id is not checked against
  /// the scene, since a spawned ball's lies beyond it.
  [[nodiscard]] Result<std::uint32_t> find(std::string_view word) const;

  /// Whether the name is that of exactly one.
  [[nodiscard]] bool is_unique(std::string_view name) const;

  [[nodiscard]] std::string_view noun() const { return noun_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }

 private:
  struct Owners {
    std::uint32_t first = 0;
    std::optional<std::uint32_t> second{};
  };

  std::string_view noun_;
  std::uint32_t size_ = 0;
  std::map<std::string, Owners, std::less<>> owners_;
};

}  // namespace rwd
