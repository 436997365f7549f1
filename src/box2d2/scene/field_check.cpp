#include "box2d2/scene/field_check.h"

#include <cmath>
#include <cstring>

#include "base/text.h"

namespace rwd {
namespace {

/// Games write FLT_MAX in these to mean "no limit".
bool is_ceiling(std::string_view key) {
  return key.starts_with("max_") || key == "restitution_threshold";
}

bool is_product(std::string_view key) {
  return key == "mass" || key == "inertia" || key == "stiffness" || key == "damping";
}

bool is_never_negative(std::string_view key) {
  return is_ceiling(key) || is_product(key) || key.ends_with("damping") ||
         key.starts_with("restitution") || key.find("length") != std::string_view::npos ||
         key == "density" || key == "friction" || key == "correction_factor";
}

std::optional<Flaw> find_number_flaw(std::string_view key, float value) {
  if (!std::isfinite(value)) return flaw_in(key, "{} is {}. Give a finite number.", key, value);
  if (value < 0 && is_never_negative(key)) {
    return flaw_in(key, "{} is {}, and cannot be negative. Use 0 or more.", key, value);
  }
  const float largest = is_product(key) ? largest_product : largest_value;
  if (std::abs(value) > largest && !is_ceiling(key)) {
    return flaw_in(key, "{} is {}, which would overflow Box2D's arithmetic. Keep it within {:g}.",
                   key, value, largest);
  }
  return std::nullopt;
}

std::optional<Flaw> find_value_flaw(std::string_view key, const Field& field,
                                    const unsigned char* row) {
  const unsigned char* bytes = row + field.offset;
  if (field.type == FieldType::Float) {
    float value = 0;
    std::memcpy(&value, bytes, sizeof value);
    return find_number_flaw(key, value);
  }
  if ((field.type == FieldType::Bool && *bytes > 1) ||
      (field.type == FieldType::Enum && *bytes >= field.labels.size())) {
    return flaw_in(key, "{} has the unknown value {}.", key, *bytes);
  }
  for (const Field& child : field.children()) {
    if (auto flaw = find_value_flaw(key, child, bytes)) return flaw;
  }
  return std::nullopt;
}

}  // namespace

Flaw said_of(std::string_view noun, std::string_view name, std::size_t id, Flaw flaw) {
  flaw.message =
      fmt::format("{} {}: {}", noun, name.empty() ? std::to_string(id) : quote(name), flaw.message);
  return flaw;
}

std::optional<Flaw> find_field_flaw(std::span<const Field> fields, const void* row) {
  for (const Field& field : fields) {
    if (auto flaw = find_value_flaw(field.name, field, static_cast<const unsigned char*>(row))) {
      return flaw;
    }
  }
  return std::nullopt;
}

}  // namespace rwd
