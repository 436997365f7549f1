#include "box2d2/tape/solver_choice.h"

#include <box2d/b2_api.h>

// No header of Box2D declares it.
extern B2_API bool g_blockSolve;

namespace rwd {
namespace {

std::shared_mutex& solver_mutex() {
  static auto& mutex = *new std::shared_mutex;  // See never_destroyed.h.
  return mutex;
}

}  // namespace

bool uses_block_solver() { return g_blockSolve; }

ScopedSolverChoice::ScopedSolverChoice(std::optional<bool> block_solver)
    : as_it_is_(solver_mutex()) {
  if (!block_solver || *block_solver == g_blockSolve) return;
  as_it_is_.unlock();
  switched_ = std::unique_lock(solver_mutex());
  g_blockSolve = *block_solver;
}

ScopedSolverChoice::~ScopedSolverChoice() {
  if (switched_) g_blockSolve = !g_blockSolve;
}

}  // namespace rwd
