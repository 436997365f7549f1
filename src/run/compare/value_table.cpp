#include "run/compare/value_table.h"

#include "base/fail.h"
#include "base/text.h"

namespace rwd {

std::string value_table(Tick tick, std::size_t bodies, std::span<const Facts> rows) {
  constexpr std::string_view layout = "\n  {:>5}  {:<16}  {:<18}  {:>15}  {:>15}  {:>10}";
  std::string text = fmt::format("\n{} at tick {}:",
                                 bodies == 0   ? "These values differ"
                                 : bodies == 1 ? "1 body differs"
                                               : fmt::format("{} bodies differ", bodies),
                                 tick);
  text += fmt::format(layout, "body", "name", "field", "a", "b", "ulps");
  for (const Facts& row : rows.first(std::min(most_rows, rows.size()))) {
    // A log's text may hold anything.
    const auto cell = [&](std::string_view key) {
      const std::string value = value_in(row, key);
      const std::string quoted = quote(value);
      const bool is_plain = value.empty() || (key != "name" && quoted == '"' + value + '"');
      return is_plain ? value : quoted;
    };
    text += fmt::format(layout, cell("body"), cell("name"), cell("field"), cell("a"), cell("b"),
                        cell("ulps"));
  }
  if (rows.size() > most_rows)
    text += fmt::format("\n  and {} more fields", rows.size() - most_rows);
  return text;
}

}  // namespace rwd
