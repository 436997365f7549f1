#include <algorithm>
#include <cctype>

#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"
#include "verify/diff/logs/form.h"

namespace rwd {
namespace {

bool is_in_label(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter >= 0x80;
}

std::string_view first_value(std::string_view text, Role role) {
  if (const std::size_t size = bracketed_size(text)) return text.substr(0, size);
  const std::string_view enders = role == Role::Time ? " \t,;\"'|)]}>:" : " \t,;\"'|)]}>";
  std::size_t end = text.find_first_of(enders);
  // A comma before a digit is within a number, as in 2,111,222.
  while (role != Role::Time && end < text.size() && text[end] == ',' &&
         has_digit(text.substr(end + 1, 1)))
    end = text.find_first_of(enders, end + 1);
  text = text.substr(0, end);
  return text.substr(0, text.find_last_not_of(".:") + 1);
}

/// The value that `label` has, if `rest` starts with one. Any word may have one after `=`. In
/// prose, as in "frame 7" or "hash: ab", only the names of a tick, a digest and a body do.
std::optional<std::string_view> labelled_value(std::string_view label, std::string_view rest) {
  const std::string_view gap = rest.substr(0, rest.find_first_not_of(" \t=:#\"'"));
  const Role role = role_of(label);
  const std::string_view value = first_value(rest.substr(gap.size(), limits::log_word_bytes), role);
  if (gap.empty() || value.empty()) return std::nullopt;
  const bool has_equals = gap.find('=') != std::string_view::npos;
  // "checksum mismatch" has no digest, and "step size" no tick.
  const bool is_value =
      role == Role::Time
          ? value.find_first_not_of("0123456789") == std::string_view::npos
          : has_equals || (role != Role::Value && (has_digit(value) || is_hex(value)));
  return is_value ? std::optional(value) : std::nullopt;
}

bool is_json_object(std::string_view line) {
  const std::size_t quote = line.find_first_not_of(" \t{");
  return quote != std::string_view::npos && line[quote] == '"' && line.find('{') < quote;
}

class LabelledForm final : public Form {
 public:
  Read read(std::string_view line) override {
    // JSON that is broken must get its error, and not be read in part.
    if (is_json_object(line)) return skip();
    cells_.clear();
    for (const auto* end = line.begin(); end != line.end();) {
      const auto* start = std::find_if(end, line.end(), is_in_label);
      end = std::find_if_not(start, line.end(), is_in_label);
      const std::string_view label(start, end);
      if (const auto value = labelled_value(label, {end, line.end()})) cells_.add(label, *value);
    }
    const Columns& columns = cells_.columns();
    if (!columns.tick || !columns.digest) return skip();
    RWD_LET(record, cells_.record());
    RWD_TRY(check_word_size(record.digest));
    return std::optional(std::move(record));
  }

 private:
  NamedCells cells_;
};

}  // namespace

std::unique_ptr<Form> labelled_form() { return std::make_unique<LabelledForm>(); }

}  // namespace rwd
