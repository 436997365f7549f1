#include "console/command_words.h"

#include <cctype>
#include <charconv>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "base/fail.h"
#include "base/text.h"
#include "scenario/command_keys.h"
#include "scenario/names.h"
#include "scenario/presets.h"

namespace rwd {
namespace {

std::size_t word_count(CommandSlot slot) {
  return slot == CommandSlot::Vector || slot == CommandSlot::Velocity ? 2 : 1;
}

Result<> take_key(CommandSlot slot, std::span<const std::string> words, const Scene& scene,
                  Message& message) {
  Command& command = *message.command;
  if (slot == CommandSlot::Preset) {
    RWD_TRY(load_preset(words[0]));
    message.preset = words[0];
  } else if (slot == CommandSlot::Body || slot == CommandSlot::Joint) {
    RWD_LET(id,
            (slot == CommandSlot::Body ? Names(scene.bodies) : Names(scene.joints)).find(words[0]));
    command.target = id;
  } else {
    RWD_LET(first, parse_float(words.front()));
    RWD_LET(last, parse_float(words.back()));
    if (slot == CommandSlot::Scalar) {
      set_scalar(command, first);
    } else {
      set_vector(command, slot, {first, last});
    }
  }
  return {};
}

}  // namespace

Result<std::vector<std::string>> split_words(std::string_view line) {
  std::istringstream stream{std::string(line)};
  std::vector<std::string> words;
  while (stream >> std::ws && !stream.eof() && stream.peek() != '#') {
    if (!(stream >> std::quoted(words.emplace_back())))
      return fail(Reason::BadInput, "a quote is not closed.");
  }
  return words;
}

Result<float> parse_float(std::string_view word) {
  double value = 0;
  const char* end = word.data() + word.size();
  const auto parsed = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, value);
  if (parsed.ec == std::errc{} && parsed.ptr == end &&
      std::abs(value) <= std::numeric_limits<float>::max())
    return static_cast<float>(value);
  return fail(Reason::BadInput, "{} is not a finite number, such as -1.5.", quote(word));
}

std::string syntax_of(CommandKind kind) {
  std::string text(label(kind));
  std::string closing;
  for (const CommandKey& key : keys_of(kind)) {
    text += key.required ? " " : " [";
    closing += key.required ? "" : "]";
    if (word_count(key.slot) == 2) {
      text += key.slot == CommandSlot::Vector ? "X Y" : "VX VY";
    } else {
      for (const unsigned char letter : key.name) text += static_cast<char>(std::toupper(letter));
    }
  }
  return text + closing;
}

Result<Message> parse_command(CommandKind kind, std::span<const std::string> arguments,
                              const Scene& scene) {
  Message message{.command = default_command(kind)};
  bool complete = true;
  for (const CommandKey& key : keys_of(kind)) {
    if (arguments.size() < word_count(key.slot)) {
      complete = !key.required;
      break;
    }
    RWD_TRY(take_key(key.slot, arguments.first(word_count(key.slot)), scene, message));
    arguments = arguments.subspan(word_count(key.slot));
  }
  if (!complete || !arguments.empty())
    return fail(Reason::BadInput, "write it as: {}", syntax_of(kind));
  if (const std::optional<Flaw> flaw = find_spelt_flaw(*message.command))
    return Error{flaw->reason, flaw->message};
  return message;
}

}  // namespace rwd
