#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rwd/basic_types.h"
#include "rwd/result.h"

namespace rwd {

/// One JSON value, as text. A float reads back to the same bits, and is null if it is not finite.
class Json {
 public:
  struct Member;

  /// What stands before the first item of an array, between two, and after the last.
  struct Spacing {
    std::string_view before;
    std::string_view between;
    std::string_view after;
  };
  static constexpr Spacing spaced{"", ", ", ""};
  static constexpr Spacing tight{"", ",", ""};
  static constexpr Spacing one_a_line{"", ",\n", ""};

  Json() = default;  ///< Null.
  Json(float number);
  Json(Vec2 vector);
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  template <std::integral T>
  Json(T number) : text_(Fact("", number).value) {}

  [[nodiscard]] static Json object(const std::vector<Member>& members);
  [[nodiscard]] static Json array(std::span<const Json> items, const Spacing& spacing = spaced);

  /// Of anything that converts to Json.
  template <class Range>
  [[nodiscard]] static Json array_of(const Range& items, const Spacing& spacing = spaced) {
    return array(std::vector<Json>(items.begin(), items.end()), spacing);
  }

  /// This must be an object. They add to its end.
  Json& add(std::string_view key, const Json& value);
  Json& add(const Facts& facts);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_ = "null";
};

struct Json::Member {
  std::string_view key;
  Json value;
};

}  // namespace rwd
