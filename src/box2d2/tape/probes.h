#pragma once

// Short fixed simulations, whose results differ between builds that compute differently. Changing
// one would give every stored recording a foreign fingerprint.

#include <cstdint>

namespace rwd {

/// Tumbling boxes and a ball on a hinge: trigonometry, square roots, and both contact solvers.
[[nodiscard]] std::uint64_t run_first_probe();

/// What the first misses: a gear, a mouse joint and a hull, where 2.4.2 differs from 2.4.1, and
/// angles on which C libraries disagree. It has no contact, so g_blockSolve does not enter it.
[[nodiscard]] std::uint64_t run_second_probe();

}  // namespace rwd
