#include "check/present/json.h"

#include <cmath>

#include "base/text.h"

namespace rwd {

Json::Json(float number) : text_(std::isfinite(number) ? float_text(number) : "null") {}
Json::Json(Vec2 vector) : Json(array(std::vector<Json>{vector.x, vector.y})) {}
Json::Json(std::string_view text) : text_(quote(text)) {}

Json Json::object(const std::vector<Member>& members) {
  Json json;
  json.text_ = "{}";
  for (const auto& [key, value] : members) json.add(key, value);
  return json;
}

Json Json::array(std::span<const Json> items, const Spacing& spacing) {
  Json json;
  json.text_ = "[";
  for (const Json& item : items)
    json.text_.append(&item == items.data() ? spacing.before : spacing.between).append(item.text_);
  json.text_.append(spacing.after).append("]");
  return json;
}

Json& Json::add(std::string_view key, const Json& value) {
  text_.pop_back();
  text_.append(text_.size() > 1 ? ", " : "").append(quote(key)).append(": ");
  text_.append(value.text_).append("}");
  return *this;
}

Json& Json::add(const Facts& facts) {
  for (const Fact& fact : facts) {
    Json value(fact.value);
    if (!fact.is_text) value.text_ = fact.value;
    add(fact.key, value);
  }
  return *this;
}

}  // namespace rwd
