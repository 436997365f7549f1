#pragma once

// Not for the two lower libraries, which a game may compile without exceptions.

#include <new>

#include "rwd/result.h"

namespace rwd {

[[nodiscard]] inline Error out_of_memory() { return {Reason::Limit, "out of memory"}; }

/// What `work` returns, or `out_of_memory` if it throws bad_alloc. Wrap the whole work of each
/// thread and process in it.
template <class Work>
auto within_memory(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return {out_of_memory()};
  }
}

}  // namespace rwd
