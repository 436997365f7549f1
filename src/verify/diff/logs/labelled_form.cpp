#include <algorithm>
#include <cctype>

#include "snapshot/base/limits.h"
#include "verify/diff/logs/form.h"

namespace rwd {
namespace {

bool is_in_label(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter >= 0x80;
}

/// The value that `label` has, if `rest` starts with one. Any word may have one after `=`. In
/// prose, as in "frame 7" or "hash: ab", only the names of a tick, a digest and a body do.
std::optional<std::string_view> labelled_value(std::string_view label, std::string_view rest) {
  constexpr std::string_view gap_letters = " \t=:#\"'";
  rest = rest.substr(0, limits::log_word_bytes);
  const std::string_view gap = rest.substr(0, rest.find_first_not_of(gap_letters));
  rest.remove_prefix(gap.size());
  const Role role = role_of(label);
  std::string_view value =
      rest.substr(0, rest.find_first_of(role == Role::Time ? " \t,;\"'|)]}>:" : " \t,;\"'|)]}>"));
  value = value.substr(0, value.find_last_not_of(".:") + 1);
  if (gap.empty() || value.empty()) return std::nullopt;
  const bool has_equals = gap.find('=') != std::string_view::npos;
  // "checksum mismatch" has no digest, and "step size" no tick.
  const bool is_value =
      role == Role::Time
          ? value.find_first_not_of("0123456789") == std::string_view::npos
          : has_equals || (role != Role::Value && (has_digit(value) || is_hex(value)));
  return is_value ? std::optional(value) : std::nullopt;
}

class LabelledForm final : public Form {
 public:
  Read read(std::string_view line) override {
    // JSON that is broken must get its error, and not be read in part.
    if (line.starts_with("{\"")) return skip();
    cells_.clear();
    for (auto end = line.begin(); end != line.end();) {
      const auto start = std::find_if(end, line.end(), is_in_label);
      end = std::find_if_not(start, line.end(), is_in_label);
      const std::string_view label(start, end);
      if (const auto value = labelled_value(label, {end, line.end()})) cells_.add(label, *value);
    }
    const Columns& columns = cells_.columns();
    return columns.tick && columns.digest ? found(cells_.record()) : skip();
  }

 private:
  NamedCells cells_;
};

}  // namespace

std::unique_ptr<Form> labelled_form() { return std::make_unique<LabelledForm>(); }

}  // namespace rwd
