#pragma once

#include <string>

#include "rwd/result.h"
#include "schema/recording.h"

namespace rwd {

/// The fingerprint that a recording's tick was made under. A fork may have two.
[[nodiscard]] const Fingerprint& fingerprint_at(const Header& header, Tick tick);

[[nodiscard]] Facts facts_of(const Fingerprint& fingerprint);

/// The constants and the source in which two Box2Ds differ, in the same form as below.
[[nodiscard]] std::string box2d_edits(const Fingerprint& a, const Fingerprint& b);

/// The parts that differ, such as "c_library: glibc 2.36 against glibc 2.39". Empty if none does.
/// With portable maths on both sides, the platform is left out.
[[nodiscard]] std::string fingerprint_differences(const Fingerprint& a, const Fingerprint& b);

}  // namespace rwd
