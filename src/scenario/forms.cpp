#include "scenario/forms.h"

#include <algorithm>

#include "base/text.h"
#include "file/framing.h"
#include "scenario/document/text_file.h"
#include "scenario/dump/dump.h"
#include "scenario/rube/rube.h"
#include "scenario/rube/script.h"
#include "scenario/toml/read_toml.h"

namespace rwd {
namespace {

std::string list_of(Forms allowed) {
  return fmt::format(
      "Give {}a R.U.B.E. level (JSON, bare or as `var name = {{...}};`) or the C++ that "
      "b2World::Dump() writes in Box2D 2.3 or 2.4.",
      allowed == Forms::Any ? "a preset's name, a TOML scenario, " : "");
}

Error in_no_form(const std::string& path, std::string_view what, Forms allowed) {
  return fail(Reason::BadInput, "{}: this is {}. {}", path, what, list_of(allowed));
}

/// Whether `test` is true of some line of the text.
bool any_line(std::string_view text, const auto& test) {
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    if (test(text.substr(start, end - start))) return true;
  }
  return false;
}

/// Whether the text holds what b2World::Dump writes, or a part of it.
bool holds_dump(std::string_view text) {
  return any_line(text, [](std::string_view line) {
    // A TOML file may quote a dump in a comment.
    line = line.substr(0, line.starts_with('#') ? 0 : line.find("# "));
    const auto has = [&](std::string_view mark) {
      return line.find(mark) != std::string_view::npos;
    };
    return has("b2Vec2 g(") || has("b2BodyType(") || has("b2Free(joints)");
  });
}

/// Box2D's ports to C#, Java and JavaScript dump a world in their own languages.
bool holds_dump_of_a_port(std::string_view text) {
  return any_line(text, [](std::string_view line) {
    return !line.starts_with('#') && line.find("new ") != std::string_view::npos &&
           line.find("BodyDef(") != std::string_view::npos;
  });
}

/// Whether some line starts as one of a scenario does: `ticks =`, `[world]` or `[[body]]`.
bool resembles_scenario(std::string_view text) {
  const Keys keys = scenario_keys();
  return any_line(text, [&](std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t[\"'"), line.size()));
    const std::string_view key = line.substr(0, line.find_first_of(" \t\"'=.]"));
    const std::size_t sign = line.find_first_not_of(" \t\"'", key.size());
    return find_word(key, keys) && sign != std::string_view::npos &&
           sign == line.find_first_of("=.]", key.size());
  });
}

}  // namespace

bool resembles_level(std::string_view text) {
  // Any program's source may declare a gravity, but only a dump has its array of bodies.
  return (holds_dump(text) && text.find("bodies[") != std::string_view::npos &&
          text.find("b2BodyType(") != std::string_view::npos) ||
         (rube::find_object(text) && text.find("\"body\"") != std::string_view::npos);
}

Result<Scenario> read_in_its_form(const std::string& text, const std::string& path, Forms allowed) {
  if (text.find('\0') != std::string::npos)
    return in_no_form(path, "a binary file, not a scenario", allowed);
  const std::string name = lower_case(path);
  const bool starts_as_json = rube::find_object(text).has_value();
  const bool is_json = starts_as_json || name.ends_with(".json");
  const Result<Document> document =
      is_json ? rube::parse_level(text, path) : parse_toml(text, path);
  if (document && is_json) return read_rube(**document, path);
  if (document && allowed == Forms::Any) return read_toml(**document, path);
  // Only text that is neither can be a dump, since a comment or a string of theirs may quote one.
  if (!document && holds_dump(text)) return read_dump(text, path);
  if (!document && !starts_as_json && holds_dump_of_a_port(text))
    return in_no_form(path, "a dump from a port of Box2D, and only C++ dumps are read", allowed);
  if (starts_as_json) return document.error();
  if (!is_json && resembles_scenario(text)) {
    return allowed == Forms::Any ? document.error()
                                 : in_no_form(path, "a scenario, not a level", allowed);
  }
  if (document || (!is_json && !name.ends_with(".toml")))
    return in_no_form(path, "in no form that Rewind reads", allowed);
  // Only its name says what it is meant to be.
  Error error = document.error();
  error.message += fmt::format("{} {}", error.message.ends_with('.') ? "" : ".", list_of(allowed));
  return error;
}

Result<Scenario> load_in_its_form(const std::string& path, Forms allowed) {
  if (is_recording(path))
    return in_no_form(path, "a recording, not a scenario; `rewind-cli replay` plays it", allowed);
  RWD_LET(text, read_text(path));
  return read_in_its_form(text, path, allowed);
}

}  // namespace rwd
