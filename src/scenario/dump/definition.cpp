#include "scenario/dump/definition.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/text.h"

namespace rwd::dump {
namespace {

/// Several times as many as any definition has.
constexpr std::size_t most_members = 64;

std::string member_name(std::string_view spelling) {
  for (const std::string_view prefix : {"m_", "filter."})
    if (spelling.starts_with(prefix)) spelling.remove_prefix(prefix.size());
  std::string name;
  for (const char letter : spelling) {
    if (letter >= 'A' && letter <= 'Z') name += '_';
    name += letter;
  }
  return lower_case(name);
}

float narrowed(double number) {
  constexpr double rounds_to_infinity = 0x1.ffffffp127;
  return std::abs(number) >= rounds_to_infinity ? std::numeric_limits<float>::infinity()
                                                : static_cast<float>(number);
}

bool fits(const Field& field, std::string_view value) {
  if (field.type == FieldType::Struct) return value == "Set(#,#)";
  if (value == "#") return true;
  if (field.type == FieldType::Bool) return value == "bool(#)";
  if (field.type == FieldType::Enum) return value == "b2BodyType(#)";
  return field.type != FieldType::Float && (value == "uint16(#)" || value == "int16(#)");
}

}  // namespace

Vec2 point_in(std::span<const double> numbers) {
  return {narrowed(numbers[0]), narrowed(numbers[1])};
}

Result<> Definition::assign(const Statement& statement) {
  const std::string_view form = statement.form;
  const std::size_t start = form.find('.') + 1;
  const std::size_t end = std::min(form.find('='), form.find(".Set(", start));
  if (end == std::string_view::npos || members_.size() == most_members)
    return source_->foreign(statement.text);
  Member member{member_name(form.substr(start, end - start)), std::string(form.substr(end + 1)),
                statement.numbers, statement.text};
  std::erase_if(members_, [&](const Member& earlier) { return earlier.name == member.name; });
  members_.push_back(std::move(member));
  return {};
}

const Definition::Member* Definition::take(std::string_view name) {
  const auto found = std::ranges::find(members_, name, &Member::name);
  if (found == members_.end()) return nullptr;
  found->is_read = true;
  return &*found;
}

void Definition::refuse(const Member& member) {
  if (!error_) error_ = source_->foreign(member.text);
}

bool Definition::read(const Field& field, void* row) {
  const Member* member = take(field.name);
  if (member == nullptr) return false;
  const auto store = [&](auto value) {
    std::memcpy(static_cast<std::byte*>(row) + field.offset, &value, sizeof value);
  };
  const bool is_well_formed = fits(field, member->value);
  const double number = is_well_formed ? member->numbers[0] : 0;
  const bool is_int = std::abs(number) <= INT32_MAX && std::trunc(number) == number;
  if (is_well_formed && field.type == FieldType::Struct) {
    store(point_in(member->numbers));
  } else if (is_well_formed && field.type == FieldType::Float) {
    store(narrowed(number));
  } else if (!is_well_formed || !is_int ||
             (field.type == FieldType::Enum &&
              (number < 0 || number >= static_cast<double>(field.labels.size())))) {
    refuse(*member);
  } else if (field.type == FieldType::Bool) {
    store(number != 0);
  } else {
    const auto whole = static_cast<std::int32_t>(number);  // As a cast does, keep the low bits.
    std::memcpy(static_cast<std::byte*>(row) + field.offset, &whole, field.size);
  }
  return true;
}

std::optional<double> Definition::read_index(std::string_view name, std::string_view array) {
  const Member* member = take(name);
  if (member == nullptr) return std::nullopt;
  if (member->value == std::string(array) + "[#]") return member->numbers[0];
  refuse(*member);
  return std::nullopt;
}

Result<> Definition::check() const {
  if (error_) return *error_;
  const auto unread = std::ranges::find(members_, false, &Member::is_read);
  if (unread == members_.end()) return {};
  const std::string_view text = unread->text;
  return source_->locate(
      text, fail(Reason::BadInput, "no dump of a {} has {}. Mend the line, or remove it.", type_,
                 quote(text.substr(0, std::min<std::size_t>(text.find_first_of(" =("), 100)))));
}

std::string_view Definition::place_of(std::string_view name, std::string_view otherwise) const {
  const auto found = std::ranges::find(members_, name, &Member::name);
  return found != members_.end() ? found->text : otherwise;
}

}  // namespace rwd::dump
