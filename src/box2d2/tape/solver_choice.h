#pragma once

// Box2D has two contact solvers, and one global, g_blockSolve, chooses for the whole process.

#include <mutex>
#include <optional>
#include <shared_mutex>

namespace rwd {

[[nodiscard]] bool uses_block_solver();

/// Held during each step of a world that Rewind owns. A step that needs the other solver waits
/// until it is the only one, and puts the choice back afterwards.
class ScopedSolverChoice {
 public:
  /// With no choice, the process's own holds.
  explicit ScopedSolverChoice(std::optional<bool> block_solver = std::nullopt);
  ScopedSolverChoice(const ScopedSolverChoice&) = delete;
  ~ScopedSolverChoice();

 private:
  std::shared_lock<std::shared_mutex> as_it_is_;
  std::unique_lock<std::shared_mutex> switched_;
};

}  // namespace rwd
