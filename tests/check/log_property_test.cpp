// For any log in any form, a change to any value fails, unless the options leave that value out.

#include <fmt/format.h>

#include "base/text.h"
#include "scenario/random.h"

#include "support/logs.h"

namespace rwd::test {
namespace {

/// A log before it has a form.
struct Sheet {
  Words names;
  std::vector<Words> rows;
};

template <class T>
const T& any_of(const std::vector<T>& choices, Random& random) {
  return choices[random.below(choices.size())];
}

/// No two of one kind are equal, however they are read.
const Words& values_for(const std::string& name) {
  static const Words digests{"9f3a", "9f3b", "0e12", "0e13", "QmFzZQ", "qMfZzq", "12", "120"};
  static const Words bodies{"1", "2", "crate", "Crate", "#3", "crate #1", "7e1"};
  static const Words others{"0",
                            "-0",
                            "1.5",
                            "1.50000012",
                            "-1.5",
                            "1e-7",
                            "9007199254740993",
                            "9007199254740992",
                            "idle",
                            "Idle",
                            "#ff0000",
                            "#00ff00",
                            "a b",
                            "a, \"b\"",
                            "(1, 2)",
                            "(1, 3)",
                            "// c"};
  const Role role = meaning_of(name).role;
  return role == Role::Digest ? digests : role == Role::Body ? bodies : others;
}

/// Its ticks may repeat, go back or be missing, and its bodies may repeat.
Sheet random_sheet(Random& random) {
  Sheet sheet;
  for (const Words& choices : std::vector<Words>{{"tick", "frame", "tick", ""},
                                                 {"body", "name", ""},
                                                 {"hash", "crc", ""},
                                                 {"x"},
                                                 {"state", ""}})
    if (const std::string& name = any_of(choices, random); !name.empty())
      sheet.names.push_back(name);
  const bool goes_back = random.below(4) == 0;
  std::uint64_t tick = 0;
  for (std::uint64_t count = 4 + random.below(8); count > 0; --count) {
    tick = goes_back && random.below(4) == 0 ? random.below(tick + 1) : tick + random.below(3);
    Words& row = sheet.rows.emplace_back();
    for (const std::string& name : sheet.names)
      row.push_back(meaning_of(name).role == Role::Time ? std::to_string(tick)
                                                        : any_of(values_for(name), random));
  }
  return sheet;
}

std::string as_table(const Sheet& sheet, const std::string& separator, bool quotes_all) {
  std::string text;
  std::vector<Words> rows{sheet.names};
  std::ranges::copy(sheet.rows, std::back_inserter(rows));
  for (Words& row : rows) {
    for (std::string& cell : row) {
      if (quotes_all || cell.find_first_of(separator + "\",") != std::string::npos)
        cell = '"' + replace_all(cell, "\"", "\"\"") + '"';
    }
    text += fmt::format("{}\n", fmt::join(row, separator));
  }
  return text;
}

/// Each row is `before`, its cells as `write` has them with `between` among them, and `after`.
Words as_records(const Sheet& sheet, const std::string& before, const std::string& between,
                 const std::string& after, auto write) {
  Words records;
  for (const Words& row : sheet.rows) {
    Words cells;
    for (std::size_t i = 0; i < row.size(); ++i) cells.push_back(write(sheet.names[i], row[i]));
    records.push_back(fmt::format("{}{}{}", before, fmt::join(cells, between), after));
  }
  return records;
}

constexpr std::size_t form_count = 11;
constexpr std::size_t first_prose_form = 8;

std::string in_form(const Sheet& sheet, std::size_t form) {
  const auto member = [](const std::string& name, const std::string& value) {
    return quote(name) + ": " + quote(value);
  };
  const auto with = [](const char* sign) {
    return [=](const std::string& name, const std::string& value) { return name + sign + value; };
  };
  const auto lines = [](const Words& records) {
    return fmt::format("{}\n", fmt::join(records, "\n"));
  };
  const Words objects = as_records(sheet, "{", ", ", "}", member);
  switch (form) {
    case 0:
      return as_table(sheet, ",", false);
    case 1:
      return "sep=;\n" + as_table(sheet, ";", true);
    case 2:
      return as_table(sheet, "\t", false);
    case 3:
      return as_table(sheet, " ", false);
    case 4:
      return lines(objects);
    case 5:
      return lines(as_records(sheet, "[info] {", ",", "}", member));
    case 6:
      return fmt::format("[\n{}\n]\n", fmt::join(objects, ",\n"));
    case 7:
      return fmt::format(R"({{"version": 2, "records": [{}]}})", fmt::join(objects, ","));
    case 8:
      return lines(as_records(sheet, "[net] ", " ", "", with("=")));
    case 9:
      return lines(as_records(sheet, "", ", ", ".", with(": ")));
    default:
      return lines(as_records(sheet, "", "\n  ", "", with(" ")));
  }
}

/// As an editor or a spreadsheet on Windows may save it.
std::string as_saved(const std::string& text, Random& random) {
  const std::string crlf = replace_all(text, "\n", "\r\n");
  return any_of(Words{text, crlf, "\xef\xbb\xbf" + crlf, "\xff\xfe" + as_utf16(crlf)}, random);
}

class LogProperty : public testing::TestWithParam<std::size_t> {};

TEST_P(LogProperty, AChangeToAnyValueFailsUnlessItIsLeftOut) {
  const std::size_t form = GetParam();
  Random random(form);
  int passes = 0;
  for (int round = 0; round < 60; ++round) {
    const Sheet sheet = random_sheet(random);
    const std::string log = in_form(sheet, form);
    const std::string same = verdict_on_logs(log, as_saved(log, random));
    passes += same.starts_with("REWIND_DIFF_PASS") ? 1 : 0;
    ASSERT_THAT(same, testing::ContainsRegex("^REWIND_DIFF_(PASS|FAIL reason=no_evidence)")) << log;
    for (std::size_t column = 0; column < sheet.names.size(); ++column) {
      const std::string& name = sheet.names[column];
      Sheet changed = sheet;
      std::string& cell = changed.rows[random.below(sheet.rows.size())][column];
      for (const std::string old = cell; cell == old;)
        cell = meaning_of(name).role == Role::Time ? std::to_string(random.below(12))
                                                   : any_of(values_for(name), random);
      const std::string other = as_saved(in_form(changed, form), random);
      ASSERT_THAT(verdict_on_logs(log, other), testing::StartsWith("REWIND_DIFF_FAIL"))
          << log << in_form(changed, form);
      if (name != "state") continue;
      ASSERT_THAT(verdict_on_logs(log, other, {.logs = {.ignored_fields = {"x"}}}),
                  testing::StartsWith("REWIND_DIFF_FAIL"))
          << log;
      if (form >= first_prose_form || same.find("form=text") != std::string::npos) continue;
      const std::string left_out =
          verdict_on_logs(log, other, {.logs = {.ignored_fields = {"*state"}}});
      ASSERT_THAT(left_out, testing::ContainsRegex("^REWIND_DIFF_(PASS|FAIL reason=no_evidence)"))
          << log;
    }
  }
  EXPECT_GT(passes, 50);
}

INSTANTIATE_TEST_SUITE_P(Forms, LogProperty, testing::Range<std::size_t>(0, form_count));

}  // namespace
}  // namespace rwd::test
