#pragma once

// Names a field by the word that a patch or an effect writes, for where there is no state to
// compare.

#include <optional>

#include "run/difference.h"
#include "schema/input.h"
#include "schema/state.h"

namespace rwd {

/// The first write in which two patches differ, of all tables or only the hidden ones. A side that
/// lacks it is "unchanged".
[[nodiscard]] std::optional<Difference> patch_difference(const Patch& a, const Patch& b,
                                                         bool only_hidden);

/// For two effects on one word of a contact. At least one is there.
[[nodiscard]] Difference contact_difference(const Effect* a, const Effect* b);

/// Whether two ticks set other frictions, restitutions, speeds or `enabled` flags of any contacts.
[[nodiscard]] bool set_contacts_differently(const Input& a, const Input& b);

}  // namespace rwd
