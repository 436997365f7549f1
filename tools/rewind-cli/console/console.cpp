#include "console/console.h"

#include <array>

#include "base/fail.h"
#include "base/limits.h"
#include "base/text.h"
#include "check/present/status_facts.h"

#include "console/command_words.h"

namespace rwd {
namespace {

struct ConsoleWord {
  std::string_view name;
  std::string_view arguments;
  std::size_t least;
  std::size_t most;
  std::string_view help;
  Result<> (Timeline::Impl::*call)() = nullptr;
};

constexpr std::array<ConsoleWord, 15> console_words{{
    {"advance", "[N]", 0, 1, "make N ticks (default 1)"},
    {"begin", "", 0, 0, "stop the ticks, to look at history", &Timeline::Impl::begin},
    {"preview", "DEPTH", 1, 1, "look at the tick DEPTH before the present"},
    {"confirm", "", 0, 0, "go on from the previewed tick, and discard its future",
     &Timeline::Impl::confirm},
    {"cancel", "", 0, 0, "go back to the present", &Timeline::Impl::cancel},
    {"correct", "", 0, 0, "clear a binding's fault", &Timeline::Impl::correct},
    {"suspend", "", 0, 0, "stop the ticks, and keep the inbox", &Timeline::Impl::suspend},
    {"resume", "", 0, 0, "undo suspend", &Timeline::Impl::resume},
    {"step", "", 0, 0, "make one tick while suspended", &Timeline::Impl::debug_step},
    {"status", "", 0, 0, "answer, and do nothing"},
    {"pick", "X Y", 2, 2, "find the nearest dynamic body within 0.75 m"},
    {"save", "FILE.rwd", 1, 1, "write the window as a recording"},
    {"expect", "KEY=VALUE ...", 1, SIZE_MAX, "check the last answer"},
    {"help", "", 0, 0, "show this"},
    {"quit", "", 0, 0, "end the console"},
}};

std::string console_help() {
  std::string text;
  for (const ConsoleWord& word : console_words)
    text += fmt::format("  {:<24}{}\n", fmt::format("{} {}", word.name, word.arguments), word.help);
  text += "These apply in the next tick. A body or a joint is its name or its id.";
  for (std::size_t kind = 0; kind < std::size(labels_of<CommandKind>); ++kind)
    text += "\n  " + syntax_of(static_cast<CommandKind>(kind));
  return text;
}

Result<Tick> parse_count(const std::string& word) {
  const std::optional<std::int64_t> count = parse_integer(word);
  if (count && *count >= 0 && *count <= limits::ticks) return *count;
  return fail(count && *count > 0 ? Reason::Limit : Reason::BadInput,
              "{} is not a whole number from 0 to {}.", quote(word), limits::ticks);
}

}  // namespace

Result<Console::Answer> Console::run(std::string_view line) {
  RWD_LET(words, split_words(line));
  if (words.empty()) return Answer();
  const Words arguments = Words(words).subspan(1);
  if (const std::optional<std::size_t> kind = find_word(words[0], labels_of<CommandKind>)) {
    const Scene no_names;
    RWD_LET(message, parse_command(static_cast<CommandKind>(*kind), arguments,
                                   timeline_.scene() ? *timeline_.scene() : no_names));
    message.epoch = timeline_.status().epoch;
    return answer(timeline_.post(std::move(message)));
  }
  const auto* word = std::ranges::find(console_words, lower_case(words[0]), &ConsoleWord::name);
  if (word == console_words.end()) {
    std::vector<std::string_view> known(console_words.size());
    std::ranges::transform(console_words, known.begin(), &ConsoleWord::name);
    known.insert(known.end(), std::begin(labels_of<CommandKind>), std::end(labels_of<CommandKind>));
    return fail(Reason::BadInput, "unknown command {}{}", quote(words[0]),
                suggestion(words[0], known));
  }
  if (arguments.size() < word->least || arguments.size() > word->most)
    return fail(Reason::BadInput, "write it as: {} {}", word->name, word->arguments);
  if (word->call != nullptr) return answer((timeline_.*word->call)());
  return run_word(word->name, arguments);
}

Result<Console::Answer> Console::run_word(std::string_view word, Words arguments) {
  if (word == "advance") return advance(arguments);
  if (word == "pick") return pick(arguments);
  if (word == "save") return save(arguments[0]);
  if (word == "expect") return expect(arguments);
  if (word == "help") return Answer{.note = console_help()};
  if (word == "quit") return Answer{.quit = true};
  if (word == "status") return answer({});
  RWD_LET(depth, parse_count(arguments[0]));
  return answer(timeline_.preview(depth));
}

Result<Console::Answer> Console::advance(Words arguments) {
  RWD_LET(count, arguments.empty() ? 1 : parse_count(arguments[0]));
  for (Tick done = 1; done <= count; ++done) {
    if (const Result<> made = timeline_.advance(); !made) return answer(made);
    RWD_TRY(progress_(done, count));
  }
  return answer({});
}

Result<Console::Answer> Console::pick(Words arguments) {
  RWD_LET(x, parse_float(arguments[0]));
  RWD_LET(y, parse_float(arguments[1]));
  const std::optional<Id> body = timeline_.shown().pick({x, y});
  return answer({}, {body ? Fact("body", *body) : Fact("body", "none")});
}

Result<Console::Answer> Console::save(const std::string& path) {
  RWD_TRY(may_write_(path));
  RWD_TRY(timeline_.save(path));
  return answer({});
}

Result<Console::Answer> Console::expect(Words arguments) {
  if (last_.empty()) answer({});
  Facts known = last_;
  append(known, {{"reason", "none"}, {"body", "none"}});
  std::vector<std::string_view> keys(known.size());
  std::ranges::transform(known, keys.begin(), &Fact::key);
  for (const std::string_view pair : arguments) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos)
      return fail(Reason::BadInput, "{} is not KEY=VALUE.", quote(pair));
    const std::optional<std::size_t> key = find_word(pair.substr(0, equals), keys);
    if (!key)
      return fail(Reason::BadInput, "unknown key {}{}", quote(pair.substr(0, equals)),
                  suggestion(pair.substr(0, equals), keys));
    const Fact& actual = known[*key];
    if (const std::string_view expected = pair.substr(equals + 1);
        lower_case(expected) != actual.value) {
      return with_facts(
          fail(Reason::Unmet, "expected {}={}, but it is {}.", actual.key, expected, actual.value),
          {{"key", actual.key}, {"expected", expected}, {"actual", actual.value}});
    }
  }
  fault_expected_ = timeline_.tick_fault().has_value();
  Facts status{{"ok", true}};
  append(status, facts_of(timeline_.status()));
  return Answer{status};
}

std::optional<Error> Console::unexpected_fault() const {
  return fault_expected_ ? std::nullopt : timeline_.tick_fault();
}

Console::Answer Console::answer(const Result<>& result, const Facts& more) {
  fault_expected_ = fault_expected_ && timeline_.tick_fault();
  last_ = {{"ok", static_cast<bool>(result)}};
  append(last_, facts_of(timeline_.status()));
  append(last_, more);
  if (result) return {last_};
  last_.emplace_back("reason", why_of(result.error()));
  return {.status = last_, .note = result.error().message, .refused = true};
}

}  // namespace rwd
