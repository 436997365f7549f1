#include "command_line.h"

#include <CLI/CLI.hpp>

#include "base/fail.h"
#include "base/text.h"

#include "embedded/help.h"

namespace rwd::cli {
namespace {

constexpr const char* footer =
    "Each subcommand has --help with an example. Result lines go to standard output, and the last\n"
    "is the verdict. Exit codes: 0 passed, 1 a check failed, 2 could not run, 3 diverged under\n"
    "another fingerprint.";

/// The subcommand's text in help/, and a blank line.
std::string details_of(std::string_view name) {
  const auto& names = embedded::help::stems;
  return std::string(embedded::help::contents.at(std::ranges::find(names, name) - names.begin())) +
         '\n';
}

CLI::Option* declare(CLI::App& app, const Option& option) {
  if (option.role == Option::Role::Flag)
    return app.add_flag(option.name, option.help)->disable_flag_override();
  // Values stay text here: CLI11 reads "010" as 8 and "-1" as 2^64-1.
  CLI::Option* declared = app.add_option(option.name, CLI::callback_t(), option.help);
  if (option.repeats) declared->take_all();
  if (option.repeats && declared->get_positional()) declared->expected(1, -1)->allow_extra_args();
  return declared->type_name(option.value_name)->required(option.required);
}

Result<> take_values(const Usage& usage, std::span<CLI::Option* const> declared,
                     FileClaims& files) {
  Result<> first_error;
  const auto note = [&](const Result<>& result) {
    if (first_error) first_error = result;
  };
  // Go on after an error, to learn the path of --junit. The error must be written there, or an
  // older report would pass for this run's.
  for (std::size_t i = 0; i < declared.size(); ++i) {
    const Option& option = usage.options[i];
    if (declared[i]->count() > 1 && !option.repeats)
      note(fail(Reason::Usage, "{} is given twice", option.name));
    for (const std::string& value : declared[i]->results()) {
      if (const Result<> taken = option.take(value); !taken)
        note(within(option.name, taken.error()));
      if (option.role == Option::Role::InputFile) note(files.reads(value));
      if (option.role == Option::Role::OutputFile) note(files.writes(value));
    }
  }
  return first_error;
}

Error unknown_subcommand(std::span<const std::string> arguments, std::span<const Usage> usages) {
  std::vector<std::string_view> names;
  for (const Usage& usage : usages) names.push_back(usage.name);
  const auto word = std::ranges::find_if(
      arguments, [](const std::string& text) { return !text.starts_with('-'); });
  if (word == arguments.end())
    return fail(Reason::Usage, "name a subcommand{}. See rewind-cli --help.",
                suggestion("", names));
  return fail(Reason::Usage, "unknown subcommand {}{}", quote(*word), suggestion(*word, names));
}

}  // namespace

Invocation parse_command_line(std::span<const std::string> arguments,
                              std::span<const std::unique_ptr<Subcommand>> subcommands) {
  Invocation invocation;
  const auto dashes = std::ranges::find(arguments, "--");
  // Known before parsing, so that a usage error is JSON too.
  invocation.json = std::find(arguments.begin(), dashes, "--json") != dashes;

  CLI::App app("Records, replays and rewinds Box2D worlds bit for bit.", "rewind-cli");
  app.allow_windows_style_options(false);  // A path may begin with a slash.
  app.set_version_flag("--version", "rewind-cli " RWD_VERSION);
  const Option json =
      flag("--json", invocation.json, "Print one JSON document instead of result lines");
  declare(app, json);
  app.require_subcommand(1)->footer(footer);
  // CLI11 would take a program's words for positionals, and split those in brackets.
  std::span own = arguments;
  std::vector<Usage> usages;
  std::vector<std::vector<CLI::Option*>> declared;
  for (const auto& subcommand : subcommands) {
    Usage& usage = usages.emplace_back(subcommand->usage());
    usage.options.push_back(json);
    if (std::ranges::count(usage.options, "--junit", &Option::name) == 0) {
      usage.options.push_back(
          output_file("--junit", invocation.junit_path, "Also write the result as JUnit XML"));
    }
    CLI::App* parser = app.add_subcommand(usage.name, usage.summary)
                           ->footer(details_of(usage.name) + "Example:\n  " + usage.example);
    parser->allow_extras(usage.takes_anything);
    if (usage.program != nullptr && dashes != arguments.end() &&
        std::find(arguments.begin(), dashes, usage.name) != dashes) {
      usage.program->emplace(std::next(dashes), arguments.end());
      own = {arguments.begin(), dashes};
    }
    declared.emplace_back();
    for (const Option& option : usage.options) declared.back().push_back(declare(*parser, option));
  }

  try {
    app.parse(std::vector(own.rbegin(), own.rend()));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return invocation;
  } catch (const CLI::ParseError& error) {
    invocation.error = Error{Reason::Usage, error.what()};
  }
  const auto chosen = std::ranges::find_if(
      usages, [&](const Usage& usage) { return app.got_subcommand(usage.name); });
  if (chosen == usages.end()) {
    invocation.error = unknown_subcommand(arguments, usages);
    return invocation;
  }
  invocation.name = chosen->name;
  invocation.subcommand = subcommands[chosen - usages.begin()].get();
  const Result<> taken =
      take_values(*chosen, declared[chosen - usages.begin()], invocation.subcommand->files);
  if (invocation.error) {
    invocation.error->message += "\nExample: " + chosen->example;
  } else if (!taken) {
    invocation.error = taken.error();
  }
  return invocation;
}

}  // namespace rwd::cli
