#include "check/gate/gate_plan.h"

#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "base/fail.h"
#include "base/text.h"
#include "file/recording.h"
#include "scenario/document/text_file.h"
#include "scenario/forms.h"

namespace rwd {
namespace {

namespace fs = std::filesystem;

/// Of several scenarios with one stem, the first here has the golden, since it may import the
/// others. Only the first two are scenarios whatever they hold.
constexpr std::array<std::string_view, 15> scenario_endings{
    ".toml", ".json", ".js", ".mjs", ".cjs",  ".inl", ".inc", ".cpp",
    ".cc",   ".cxx",  ".h",  ".hpp", ".dump", ".txt", ".log"};

std::optional<std::size_t> rank_of(const std::string& file) {
  return find_word(fs::path(file).extension().string(), scenario_endings);
}

bool is_named_as_recording(const std::string& file) { return lower_case(file).ends_with(".rwd"); }

std::string stem_of(const std::string& file) { return fs::path(file).replace_extension(); }

/// The name of the scenario that `record` has made the file of, if it is made like a golden.
std::optional<std::string> scenario_recorded_in(const std::string& file) {
  const Result<Recording> recording = Recording::open(file);
  if (!recording || recording->header().source != Source::Commands || recording->header().parent)
    return std::nullopt;
  return recording->header().name;
}

/// A level may be too damaged to be known by what it holds, and must still fail.
bool has_lone_golden(const std::string& file) {
  std::error_code ignored;
  const auto has_sibling = [&](std::string_view ending) {
    const std::string sibling = stem_of(file).append(ending);
    const Result<std::string> text =
        fs::is_regular_file(sibling, ignored) ? read_text(sibling) : Error();
    return text && (rank_of(sibling) < 2 || resembles_level(*text));
  };
  return fs::is_regular_file(stem_of(file) + ".rwd", ignored) &&
         scenario_recorded_in(stem_of(file) + ".rwd") == fs::path(file).stem() &&
         std::ranges::none_of(scenario_endings, has_sibling);
}

Result<bool> is_scenario(const std::string& file) {
  const std::optional<std::size_t> rank = rank_of(file);
  if (!rank || *rank < 2) return rank.has_value();
  if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return false;
  const Result<std::string> text = read_text(file);
  if (!text && text.error().reason == Reason::Io) return text.error();
  return (text && resembles_level(*text)) || has_lone_golden(file);
}

/// Whether the folder is a link to one of those that the listing has come through.
bool leads_back(const fs::path& folder, int depth) {
  std::error_code ignored;
  for (fs::path above = folder.parent_path(); depth-- >= 0; above = above.parent_path())
    if (fs::equivalent(above, folder, ignored)) return true;
  return false;
}

Result<std::set<std::string>> list_files(const std::string& folder) {
  std::set<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::follow_directory_symlink, error),
       end;
       entry != end; entry.increment(error)) {
    if (std::error_code ignored; entry->is_directory(ignored)) {
      if (leads_back(entry->path(), entry.depth())) entry.disable_recursion_pending();
      continue;
    }
    const std::string file = entry->path();
    RWD_LET(counts, is_named_as_recording(file) ? true : is_scenario(file));
    if (counts) files.insert(file);
  }
  if (error) return io_error(folder, "list", error.value());
  return files;
}

/// A level that a scenario imports needs no golden of its own.
std::optional<std::string> find_scenario_without_golden(
    const std::map<std::string, std::string>& scenarios,
    const std::map<std::string, std::string>& recordings) {
  std::set<fs::path> imported;
  std::error_code ignored;
  for (const auto& [stem, file] : scenarios) {
    const Result<Scenario> scenario = rank_of(file) == 0 ? load_scenario(file) : Error();
    if (scenario && !scenario->level_path.empty())
      imported.insert(fs::canonical(scenario->level_path, ignored));
  }
  for (const auto& [stem, file] : scenarios)
    if (!recordings.contains(stem) && !imported.contains(fs::canonical(file, ignored))) return file;
  return std::nullopt;
}

}  // namespace

Result<std::vector<GateCheck>> plan_gate(const std::string& folder) {
  RWD_LET(files, list_files(folder));
  // By their stems.
  std::map<std::string, std::string> scenarios;
  std::map<std::string, std::string> recordings;
  for (const std::string& file : files) {
    std::string& holder = (is_named_as_recording(file) ? recordings : scenarios)[stem_of(file)];
    if (holder.empty() || rank_of(file) <= rank_of(holder)) holder = file;
  }
  const std::optional<std::string> without_golden =
      recordings.empty() ? std::nullopt : find_scenario_without_golden(scenarios, recordings);

  std::vector<GateCheck> checks;
  for (const std::string& file : files) {
    const std::string stem = stem_of(file);
    const auto scenario = scenarios.find(stem);
    if (!is_named_as_recording(file)) {
      checks.push_back({GateCheck::Kind::Scenario, file});
      if (scenario->second == file && recordings.contains(stem))
        checks.push_back({GateCheck::Kind::Golden, recordings[stem], file});
    } else if (scenario != scenarios.end()) {
      checks.push_back({GateCheck::Kind::Recording, file, scenario->second});
    } else {
      checks.push_back({GateCheck::Kind::Recording, file});
      if (without_golden && scenario_recorded_in(file))
        checks.push_back({GateCheck::Kind::LostGolden, file, *without_golden});
    }
  }
  if (!checks.empty()) return checks;
  return fail(Reason::Empty,
              "{}: no recording (*.rwd), scenario, level or dump, so nothing was checked.", folder);
}

}  // namespace rwd
