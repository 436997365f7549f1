#include "base/fail.h"
#include "log/forms/form.h"
#include "log/forms/json_cells.h"
#include "log/forms/labels.h"

namespace rwd {
namespace {

/// Where the JSON object starts that the line ends in, if it may have one.
std::optional<std::size_t> find_object(std::string_view line) {
  const std::size_t brace = line.find('{');
  if (brace == std::string_view::npos) return std::nullopt;
  return trimmed(line.substr(brace + 1)).starts_with('"') ? std::optional(brace) : std::nullopt;
}

struct LineKind {
  bool is_json = false;
  LineLabels labels{};
};

/// The text before an object is read as a labelled line, since it is often a logger's prefix.
Result<LineKind> add_line_cells(std::string_view line, Cells& cells) {
  if (const std::optional<std::size_t> brace = find_object(line)) {
    const std::string_view object = line.substr(*brace, line.find_last_not_of(", \t") + 1 - *brace);
    const Result<> added = add_json_cells(object, cells);
    if (added) return LineKind{true, add_labelled_cells(line.substr(0, *brace), cells)};
    if (*brace == 0) return added.error();
    cells.clear();
  }
  return LineKind{false, add_labelled_cells(line, cells)};
}

class LineForm final : public Form {
 public:
  explicit LineForm(bool skips_tickless_lines) : skips_tickless_lines_(skips_tickless_lines) {}

  Result<bool> read(TextLines& lines, Cells& cells) override {
    for (;; cells.clear()) {
      RWD_LET(whole_line, lines.next());
      if (!whole_line) return false;
      const std::string_view line = trimmed(*whole_line);
      if (line.empty()) continue;
      const Result<LineKind> kind = add_line_cells(line, cells);
      if (!kind) return lines.locate(kind.error());
      const LineLabels& labels = kind->labels;
      if (labels.tick > newest_) ++ticks_;
      if (labels.tick > newest_digest_ && labels.has_digest) {
        ++digests_;
        newest_digest_ = labels.tick;
      }
      newest_ = std::max(newest_, labels.tick);
      if (kind->is_json || labels.mentions_tick) return has_records_ = true;
      if (has_records_ && (labels.has_digest || labels.has_body)) return true;
      if (skips_tickless_lines_ && 2 * (digests_ + 1) >= ticks_) {
        ++skipped_lines;
      } else if (!has_records_) {
        add_to_title(line);
      } else {
        cells.clear();
        cells.add(text_field, line);
        return true;
      }
    }
  }

 private:
  bool skips_tickless_lines_;
  bool has_records_ = false;
  // The ticks that were later than all before them, and those of them that had a digest.
  std::int64_t ticks_ = 0;
  std::int64_t digests_ = 0;
  std::optional<Tick> newest_;
  std::optional<Tick> newest_digest_;
};

/// What the first lines of a log hold.
struct LineCensus {
  std::size_t lines = 0;
  std::size_t objects = 0;
  std::size_t labelled_records = 0;
  bool has_json_tick = false;
  std::set<Tick> labelled_ticks{};
  std::set<Tick> ticks_with_digest{};
};

LineCensus take_census(TextLines& lines) {
  LineCensus census;
  RecordMaker maker;
  while (census.objects + census.labelled_records < head_records && !lines.is_past_head()) {
    const TextLines::Line line = lines.next();
    if (!line || !*line) break;
    if (trimmed(**line).empty()) continue;
    ++census.lines;
    Cells cells;
    const Result<LineKind> kind = add_line_cells(trimmed(**line), cells);
    if (!kind) continue;
    if (kind->is_json) {
      ++census.objects;
      census.has_json_tick |= maker.make(cells).tick.has_value();
    } else if (const LineLabels& labels = kind->labels; labels.tick) {
      census.labelled_ticks.insert(*labels.tick);
      if (labels.has_digest) census.ticks_with_digest.insert(*labels.tick);
      if (labels.has_digest || labels.has_value) ++census.labelled_records;
    }
  }
  return census;
}

}  // namespace

std::unique_ptr<Form> line_form(TextLines& lines) {
  const LineCensus census = take_census(lines);
  // Only where digests cover the ticks is it safe to take the other lines for a program's chatter.
  const std::size_t covered = census.ticks_with_digest.size();
  const bool has_digests = covered > 1 && 2 * covered >= census.labelled_ticks.size();
  const std::size_t records = census.objects + census.labelled_records;
  if (!has_digests && !census.has_json_tick && (records == 0 || 2 * records < census.lines))
    return nullptr;
  auto form = std::make_unique<LineForm>(has_digests);
  form->has_ticks = census.has_json_tick || census.labelled_records > 0;
  return form;
}

}  // namespace rwd
