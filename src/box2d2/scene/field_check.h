#pragma once

// What the files behind scene_check.h share.

#include "base/fail.h"
#include "box2d2/scene/scene_check.h"

namespace rwd {

/// No quantity of a sane world comes near this, and products of a few such values stay finite.
inline constexpr float largest_value = 1e9F;
/// The same for quantities that are themselves products, such as an inertia or a stiffness.
inline constexpr float largest_product = 1e24F;

template <class... Args>
[[nodiscard]] Flaw flaw_in(std::string_view key, fmt::format_string<Args...> format,
                           Args&&... args) {
  return {fmt::format(format, std::forward<Args>(args)...), std::string(key)};
}

/// Puts `body "ramp"` before the flaw's message, or `body 3` if it has no name.
[[nodiscard]] Flaw said_of(std::string_view noun, std::string_view name, std::size_t id, Flaw flaw);

/// Checks what holds for a field wherever it is: flags and enums are in range, numbers are finite,
/// not absurd, and not negative where that has no meaning. The message starts with the key.
[[nodiscard]] std::optional<Flaw> find_field_flaw(std::span<const Field> fields, const void* row);

template <Row T>
[[nodiscard]] std::optional<Flaw> find_field_flaw(const T& row) {
  return find_field_flaw(fields_of<T>, &row);
}

}  // namespace rwd
