#include "base/fail.h"
#include "base/limits.h"
#include "log/forms/form.h"
#include "log/forms/json_cells.h"

namespace rwd {
namespace {

constexpr std::string_view json_space = " \t\r\n";

/// Follows the brackets of the JSON that comes next, without parsing it.
class BracketWalk {
 public:
  explicit BracketWalk(TextLines& lines, int start_depth = 0) : depth(start_depth), lines_(lines) {}

  /// The next character that is neither white space nor within a string. 0 at the end.
  Result<char> next() {
    for (bool in_string = false;;) {
      if (size > limits::line_bytes) {
        lines_.take(0);
        return lines_.locate(record_too_long());
      }
      RWD_LET(letter, lines_.peek(size++));
      if (!letter) return '\0';
      if (letter == '\\') ++size;
      if (letter == '"') in_string = !in_string;
      if (in_string || json_space.find(*letter) != std::string_view::npos) continue;
      if (letter == '{' || letter == '[') ++depth;
      if (letter == '}' || letter == ']') --depth;
      return *letter;
    }
  }

  /// Goes on until the brackets that are open have closed, and takes all the text up to there.
  Result<std::string_view> take_whole() {
    for (char letter = ' '; letter != '\0' && (size == 0 || depth > 0);) {
      RWD_LET(next_letter, next());
      letter = next_letter;
    }
    return lines_.take(size);
  }

  int depth;
  std::size_t size = 0;

 private:
  TextLines& lines_;
};

/// Takes what is among `letters`, and gives the character after that. Nothing at the end.
Result<std::optional<char>> pass_over(TextLines& lines, std::string_view letters) {
  for (;; lines.take(1)) {
    RWD_LET(letter, lines.peek(0));
    if (!letter || letters.find(*letter) == std::string_view::npos) return letter;
  }
}

bool is_next(TextLines& lines, std::optional<char> wanted, std::string_view after = json_space) {
  const Result<std::optional<char>> letter = pass_over(lines, after);
  return letter && *letter == wanted;
}

/// Takes one object. Nothing unless it is sound; otherwise whether it has a tick.
std::optional<bool> probe_object(TextLines& lines) {
  const Result<std::string_view> object = BracketWalk(lines).take_whole();
  Cells cells;
  if (!object || !object->starts_with('{') || !add_json_cells(*object, cells)) return std::nullopt;
  return RecordMaker().make(cells).tick.has_value();
}

/// If the document is one object with no tick, which has records under one of its keys: how far
/// into the object the array's first record starts.
std::optional<std::size_t> find_wrapped_records(TextLines& lines) {
  const auto start = [&] {
    lines.rewind();
    return is_next(lines, '{');
  };
  if (!start()) return std::nullopt;
  if (const std::optional<bool> has_tick = probe_object(lines);
      has_tick && (*has_tick || !is_next(lines, std::nullopt)))
    return std::nullopt;
  start();
  std::vector<std::size_t> offsets;
  BracketWalk walk(lines);
  for (char last = '\0'; offsets.size() < head_records;) {
    const Result<char> letter = walk.next();
    if (!letter || *letter == '\0' || walk.depth == 0) break;
    if (walk.depth == 3 && last == '[' && *letter == '{') offsets.push_back(walk.size - 1);
    last = *letter;
  }
  for (const std::size_t offset : offsets) {
    start();
    lines.take(offset);
    if (probe_object(lines).value_or(false)) return offset;
  }
  return std::nullopt;
}

class JsonDocumentForm final : public Form {
 public:
  explicit JsonDocumentForm(std::optional<std::size_t> wrapper_size)
      : wrapper_size_(wrapper_size) {}

  Result<bool> read(TextLines& lines, Cells& cells) override {
    RWD_LET(letter, pass_over(lines, is_in_wrapper_ ? ", \t\r\n" : "], \t\r\n"));
    // With no ticks, an array may be what holds the records of one.
    while (!is_in_wrapper_ && letter == '[') {
      if (!has_ticks && has_records_ && cells.names.size() < limits::line_bytes)
        cells.add("starts_array", "true");
      lines.take(1);
      RWD_LET(after, pass_over(lines, "], \t\r\n"));
      letter = after;
    }
    if (!letter) return !cells.names.empty();
    has_records_ = true;
    if (wrapper_size_) return read_around_array(lines, cells, open_wrapper(lines));
    if (is_in_wrapper_ && letter == ']')
      return read_around_array(lines, cells, close_wrapper(lines));
    if (letter != '{') {
      RWD_LET(rest, lines.next());
      cells.add(text_field, trimmed(*rest));
      return true;
    }
    RWD_LET(object, BracketWalk(lines).take_whole());
    return read_object(lines, cells, object);
  }

 private:
  /// What the wrapper holds before and after its records is read as an object each, in which a 0
  /// stands for their array.
  Result<std::string> open_wrapper(TextLines& lines) {
    is_in_wrapper_ = true;
    const std::string_view head = lines.take(*std::exchange(wrapper_size_, std::nullopt));
    return std::string(head.substr(0, head.rfind('['))) + "0}";
  }

  Result<std::string> close_wrapper(TextLines& lines) {
    is_in_wrapper_ = false;
    RWD_LET(tail, BracketWalk(lines, 2).take_whole());
    return "{\"\":0" + std::string(tail.substr(1));
  }

  Result<bool> read_around_array(TextLines& lines, Cells& cells,
                                 const Result<std::string>& object) {
    RWD_TRY(object);
    RWD_TRY(read_object(lines, cells, *object));
    for (std::string* packed : {&cells.names, &cells.texts}) {
      if (is_in_wrapper_) {
        packed->pop_back();
        packed->erase(packed->rfind('\0') + 1);
      } else {
        packed->erase(0, packed->find('\0') + 1);
      }
    }
    return cells.names.empty() ? read(lines, cells) : true;
  }

  static Result<bool> read_object(const TextLines& lines, Cells& cells, std::string_view object) {
    const Result<> added = add_json_cells(object, cells);
    if (!added) return lines.locate(added.error());
    return true;
  }

  std::optional<std::size_t> wrapper_size_;  // Until it has been read.
  bool is_in_wrapper_ = false;
  bool has_records_ = false;
};

}  // namespace

std::unique_ptr<Form> json_document_form(TextLines& lines) {
  if (const auto offset = find_wrapped_records(lines))
    return std::make_unique<JsonDocumentForm>(offset);
  lines.rewind();
  const bool is_array = is_next(lines, '[');
  if (!is_next(lines, '{', "[ \t\r\n")) return nullptr;
  std::optional<bool> has_tick = probe_object(lines);
  const std::int64_t first_line = lines.line();
  lines.take(0);
  // Objects that keep to their lines may have other lines among them.
  if (!has_tick || (!is_array && lines.line() == first_line)) return nullptr;
  for (std::size_t i = 1; i < head_records && has_tick == false && !lines.is_past_head(); ++i)
    has_tick = is_next(lines, '{', ", \t\r\n") ? probe_object(lines) : std::nullopt;
  auto form = std::make_unique<JsonDocumentForm>(std::nullopt);
  form->has_ticks = has_tick.value_or(false);
  return form;
}

}  // namespace rwd
