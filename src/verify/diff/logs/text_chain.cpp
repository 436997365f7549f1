#include "verify/diff/logs/text_chain.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "snapshot/base/fail.h"
#include "snapshot/base/text.h"
#include "verify/diff/logs/text_row.h"

namespace rwd {
namespace {

constexpr std::size_t digest_digits = 16;

bool consists_of(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

std::string_view without_0x(std::string_view cell) {
  return cell.substr(cell.starts_with("0x") || cell.starts_with("0X") ? 2 : 0);
}

bool is_hex_cell(std::string_view cell) {
  return consists_of(without_0x(cell), "0123456789abcdefABCDEF");
}

std::string shown_cell(std::string_view cell) {
  std::size_t most_shown = 40;
  // Ends between two UTF-8 characters.
  while (most_shown > 0 && most_shown < cell.size() && (cell[most_shown] & 0xc0) == 0x80)
    --most_shown;
  return quote(cell.substr(0, most_shown)) + (cell.size() > most_shown ? "..." : "");
}

Result<Tick> parse_tick_cell(std::string_view cell) {
  // A data frame writes 7 as 7.0. More zeros could be a group of thousands.
  const std::string_view digits = cell.substr(0, cell.size() - (cell.ends_with(".0") ? 2 : 0));
  if (const auto tick = parse_integer(digits); tick && !cell.starts_with('-')) return *tick;
  return fail(Reason::BadInput,
              "{} is not a tick. Write a decimal whole number from 0, with only digits.",
              shown_cell(cell));
}

Result<std::uint64_t> parse_digest_cell(std::string_view cell) {
  const std::string_view digits = without_0x(cell);
  if (is_hex_cell(cell) && digits.size() <= digest_digits) {
    std::uint64_t digest = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), digest, 16);
    return digest;
  }
  if (consists_of(cell, "0123456789.,eE+") && cell.find_first_of(".,+") != std::string_view::npos) {
    return fail(Reason::BadInput,
                "the digest {} has been turned into a number, as a spreadsheet does, and its "
                "digits are lost. Use the original file, or import the column as text.",
                shown_cell(cell));
  }
  return fail(Reason::BadInput, "{} is not a digest. Write 1 to 16 hex digits, with or without 0x.",
              shown_cell(cell));
}

/// The only cell that has the first of `names`, or failing that, the only one with any of them.
std::optional<std::size_t> find_column(const TextRow& row,
                                       std::span<const std::string_view> names) {
  for (const auto accepted : {names.first(1), names}) {
    const auto is_named = [&](std::string_view cell) {
      std::string name(cell);
      std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
      return find_word(name, accepted).has_value();
    };
    if (std::ranges::count_if(row.cells, is_named) == 1)
      return std::ranges::find_if(row.cells, is_named) - row.cells.begin();
  }
  return std::nullopt;
}

/// What a header row says.
struct ChainColumns {
  std::size_t tick = 0;
  std::size_t digest = 1;
  std::size_t count = 2;
  char separator = ' ';
};

std::optional<ChainColumns> read_chain_header(const TextRow& row) {
  constexpr std::array<std::string_view, 3> tick_names{"tick", "frame", "step"};
  constexpr std::array<std::string_view, 6> digest_names{"digest", "hash",      "checksum",
                                                         "crc",    "statehash", "worldhash"};
  const auto tick = find_column(row, tick_names);
  const auto digest = find_column(row, digest_names);
  if (!tick || !digest) return std::nullopt;
  return ChainColumns{*tick, *digest, row.cells.size(), row.separator};
}

/// Whether a line above the first row was meant as a row, however badly written, and not a title.
bool resembles_link(const TextRow& row) {
  const std::string_view first = row.cells.front();
  const auto is_number = [](std::string_view cell) {
    return consists_of(cell.substr(cell.starts_with('-') ? 1 : 0), "0123456789.,+");
  };
  const auto is_word = [](std::string_view cell) {
    return !is_hex_cell(cell) && cell.find_first_of("0123456789") == std::string_view::npos;
  };
  const std::size_t count = row.cells.size();
  if (is_number(first))
    return count <= 2 || !std::ranges::all_of(std::span(row.cells).subspan(1), is_word);
  if (count > 2) return is_number(row.cells[count - 2]) && is_hex_cell(row.cells.back());
  const auto is_surely_digest = [](std::string_view cell) {
    return is_hex_cell(cell) && (cell.size() >= digest_digits || without_0x(cell) != cell);
  };
  return std::ranges::any_of(row.cells, is_surely_digest) ||
         (first.find_first_of("0123456789") == 0 && is_hex_cell(row.cells.back()));
}

class TextChain final : public Chain {
 public:
  explicit TextChain(TextLines lines) : lines_(std::move(lines)) {}

  Result<std::optional<Link>> next() override {
    for (;;) {
      RWD_LET(line, lines_.next());
      if (!line) break;
      TextRow row = split_row(*line, find_separator(*line));
      if (row.cells.empty() || (!last_tick_ && take_heading(*line, row))) continue;
      const Result<Link> link = read_link(*line, std::move(row));
      if (!link) return explain_error(link.error());
      last_tick_ = link->tick;
      return std::optional(*link);
    }
    if (last_tick_) return std::optional<Link>();
    return fail(Reason::BadInput,
                "{}: neither a recording nor a chain: no line holds a tick and a digest, such as "
                "\"120 9f3a6c01d2e4b587\".",
                path());
  }

  [[nodiscard]] const std::string& path() const override { return lines_.path(); }

 private:
  /// Whether a line above the first row is a header or a title.
  bool take_heading(std::string_view line, TextRow row) {
    const std::optional<ChainColumns> header = read_chain_header(row);
    std::erase(row.cells, "");
    if (resembles_link(row)) return false;
    if (header) {
      columns_ = header;
      return true;
    }
    if (!columns_) return true;
    row = split_row(line, columns_->separator);
    const auto holds_hex = [&](std::size_t column) {
      return column < row.cells.size() && is_hex_cell(row.cells[column]);
    };
    return !holds_hex(columns_->tick) && !holds_hex(columns_->digest);
  }

  using Cells = std::pair<std::string_view, std::string_view>;

  /// The tick's cell and the digest's.
  Result<Cells> pick_cells(std::string_view line, TextRow row) {
    std::erase(row.cells, "");
    // Words that happen to include both names, as in "digest per tick", were a title.
    if (!last_tick_ && columns_ && columns_->separator == ' ' && columns_->count > 2 &&
        row.cells.size() == 2) {
      columns_.reset();
    }
    const ChainColumns columns = columns_.value_or(ChainColumns());
    if (columns.count > 2) row = split_row(line, columns.separator);
    // Where blanks separate the cells, a missing one would shift the rest into wrong columns.
    const std::size_t least =
        row.separator == ' ' ? columns.count : std::max(columns.tick, columns.digest) + 1;
    if (row.cells.size() >= least && row.cells.size() <= columns.count)
      return Cells(row.cells[columns.tick], row.cells[columns.digest]);
    if (row.cells.size() < least) {
      return fail(Reason::BadInput, "{} lacks a column. Each row needs a tick and a digest.",
                  shown_cell(line));
    }
    return fail(Reason::BadInput,
                "{} has {} columns, not {}. Remove the others, or name them all in a header that "
                "has one \"tick\" and one \"digest\".",
                shown_cell(line), row.cells.size(), columns.count);
  }

  Result<Link> read_link(std::string_view line, TextRow row) {
    RWD_LET(cells, pick_cells(line, std::move(row)));
    RWD_LET(tick, parse_tick_cell(cells.first));
    RWD_LET(digest, parse_digest_cell(cells.second));
    if (last_tick_ && tick <= *last_tick_) {
      return fail(Reason::BadInput,
                  "tick {} follows tick {}, and ticks must rise. Keep one run in the file, with "
                  "one row for each tick, in order.",
                  tick, *last_tick_);
    }
    RWD_TRY(check_not_cut(without_0x(cells.second)));
    return Link{tick, digest};
  }

  /// A program that dies leaves half a digest, which must not pass for a divergence.
  Result<> check_not_cut(std::string_view digits) {
    const bool is_short = digits.size() < digest_digits;
    if (is_short && lines_.lacks_ending() && seen_padded_ && !seen_short_) {
      return fail(
          Reason::BadInput,
          "the file stops within the digest {}. Remove this line, or end it if it is whole.",
          shown_cell(digits));
    }
    seen_short_ = seen_short_ || is_short;
    seen_padded_ = seen_padded_ || digits.starts_with('0');
    return {};
  }

  [[nodiscard]] Error explain_error(Error error) const {
    if (!last_tick_) error.message += " If the line is a title, start it with #.";
    return lines_.locate(std::move(error));
  }

  TextLines lines_;
  std::optional<ChainColumns> columns_;
  std::optional<Tick> last_tick_;
  bool seen_padded_ = false;
  bool seen_short_ = false;
};

}  // namespace

std::unique_ptr<Chain> text_chain(TextLines lines) {
  return std::make_unique<TextChain>(std::move(lines));
}

Result<std::unique_ptr<Chain>> text_chain(Bytes bytes, std::string name) {
  const auto read = [bytes](std::span<std::byte> buffer) mutable -> Result<std::size_t> {
    const std::size_t count = std::min(bytes.size(), buffer.size());
    std::ranges::copy(bytes.first(count), buffer.begin());
    bytes = bytes.subspan(count);
    return count;
  };
  RWD_LET(lines, TextLines::open(read, std::move(name)));
  return text_chain(std::move(lines));
}

}  // namespace rwd
