#include "check/program/record_program.h"

#include <filesystem>

#include <sys/prctl.h>
#include <unistd.h>

#include "base/fail.h"
#include "base/text.h"
#include "base/within_memory.h"
#include "check/process/temporary_folder.h"
#include "check/program/preload_protocol.h"
#include "check/program/program_watch.h"
#include "check/program/spool.h"
#include "check/program/world_files.h"

namespace rwd {
namespace {

std::vector<std::string> preload_environment(const std::string& folder,
                                             const ProgramOptions& options) {
  const RecorderOptions& recorder = options.recorder;
  std::vector<std::string> environment = settings_to_preload(options.preload_path);
  environment.push_back(fmt::format("{}={}", preload::folder_variable, folder));
  environment.push_back(fmt::format("{}={} {} {} {}", preload::orders_variable,
                                    options.ticks.value_or(0), recorder.keyframe_interval,
                                    static_cast<int>(recorder.tape), recorder.name));
  return environment;
}

/// One run of a program, from its launch to its last file.
class ProgramRun {
 public:
  ProgramRun(const std::vector<std::string>& command, const std::string& path,
             const ProgramOptions& options, TemporaryFolder folder)
      : command_(command), path_(path), options_(options), folder_(std::move(folder)) {}

  ProgramReport record() {
    // Taken before the program starts and written last, so that no other run can write any of the
    // files meanwhile.
    RWD_LET(output, OutputFile::create(path_));
    older_files_ = find_world_files(path_);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const Result<pid_t> program =
        launch({.arguments = command_,
                .environment = preload_environment(folder_.path(), options_),
                .output = STDERR_FILENO});
    if (!program) {
      output.discard();
      return program.error();
    }
    ProgramWatch watch(*program, folder_.path());
    stop_ = watch.wait(options_.progress, options_.was_ctrl_c);
    if (!stop_) bad_exit_ = watch.bad_exit();
    save_worlds(watch, std::move(output));
    conclude(watch);
    return std::move(report_);
  }

 private:
  void save_worlds(const ProgramWatch& watch, OutputFile output) {
    std::optional<Spool> first;
    std::optional<Spool> first_unstarted;
    for (int claim = 1; claim <= watch.world_count() && go_on(claim, watch.world_count());
         ++claim) {
      Spool spool(folder_.path(), claim, watch.signal_of(claim), bad_exit_.has_value(), stop_);
      if (spool.is_unstarted()) {
        if (++unstarted_ == 1) first_unstarted.emplace(std::move(spool));
      } else if (++worlds_ == 1) {
        first.emplace(std::move(spool));
      } else {
        add_further_world(spool);
      }
    }
    if (!first && first_unstarted) {
      // With no other world, this one is where the program ended.
      first = std::move(first_unstarted);
      ++worlds_;
      --unstarted_;
    }
    if (interrupted_) worlds_ = watch.world_count();
    if (!first || interrupted_) return output.discard();
    const Report saved = save(*first, std::move(output), "");
    report_.facts = saved.facts;
    if (saved.failure)
      report_.failure = worlds_ > 1 ? with_facts(*saved.failure, {{"world", 1}}) : saved.failure;
    if (!last_open_) note_if_open(*first, 1);
  }

  void add_further_world(const Spool& spool) {
    std::string file = path_of_world(path_, ++file_number_);
    for (; !may_replace_world_file(file); file = path_of_world(path_, ++file_number_)) {
      older_files_.erase(file_number_);
      report_.notes.push_back(fmt::format(
          "note: {} is left alone, since `record` has not made it as a further world.", file));
    }
    const Result<> claimed = options_.claim(file);
    const Report saved = save(spool, claimed ? OutputFile::create(file) : claimed.error(),
                              std::filesystem::path(file).filename());
    Finding& finding = report_.findings.emplace_back(
        Finding{"world", {{"file", file}}, saved.failure, saved.failure.has_value(), 1});
    append(finding.facts, saved.facts);
    if (!saved.failure) older_files_.erase(file_number_);
    if (saved.failure && !report_.failure)
      report_.failure = with_facts(within(file, *saved.failure), {{"world", worlds_}});
    note_if_open(spool, worlds_);
  }

  void note_if_open(const Spool& spool, int world) {
    if (const std::optional<Tick> tick = spool.last_tick_if_open()) last_open_ = {world, *tick};
  }

  /// It is put down to the newest world that the program still had.
  [[nodiscard]] Error failure_of_program(const Exit& own_exit) const {
    Error failure = program_failure(command_[0], *bad_exit_);
    if (own_exit.status == 0)
      failure.message =
          fmt::format("a game that {} had started {}.", quote(command_[0]), bad_exit_->text());
    if (last_open_ && worlds_ > 1) failure.facts.emplace_back("world", last_open_->first);
    if (last_open_) failure.facts.emplace_back("last_tick", last_open_->second);
    if (worlds_ == 0) failure.message += " It had stepped no Box2D world that Rewind can see.";
    return failure;
  }

  Report save(const Spool& spool, Result<OutputFile> file, const std::string& numbered_file) {
    const Result<Report> saved = within_memory([&]() -> Result<Report> {
      RWD_TRY(file);
      return spool.save(*std::move(file), numbered_file, options_.lifetime,
                        [&](Tick, Tick) { return go_on(0, 0); });
    });
    if (saved) return *saved;
    // Keep the spool: nobody can play the game the same way again.
    folder_.keep();
    Error error = with_facts(saved.error(), {{"partial", spool.path()}});
    error.message +=
        fmt::format("\nThe run is kept. Save it with: rewind-cli recover {} -o saved.rwd",
                    shell_word(spool.path()));
    return error;
  }

  /// The interrupt that ended the program does not also stop the saving of its worlds.
  Result<> go_on(int done, int total) {
    Result<> going = stop_ ? Result<>() : options_.progress(done, total);
    if (!going) interrupted_ = going.error();
    return going;
  }

  /// What is wrong with the run as a whole, rather than with one of its worlds.
  std::optional<Error> overall_failure(const Exit& exit) {
    if (interrupted_) {
      folder_.keep();
      return with_facts(fail(interrupted_->reason,
                             "interrupted while saving. The worlds that were not saved yet are "
                             "kept in {}, as N.rwd or N.rwd.partial. Save one with: rewind-cli "
                             "recover N.rwd -o saved.rwd",
                             folder_.path()),
                        {{"kept", folder_.path()}});
    }
    if (stop_ && worlds_ == 0) return stop_;
    std::error_code no_refusal;
    const std::string refusal =
        std::filesystem::read_symlink(folder_.path() + '/' + preload::refusal_name, no_refusal);
    if (!no_refusal) return Error{Reason::BadInput, refusal};
    // A NaN says more than the crash that it leads to, and a file that was not saved matters more.
    if (bad_exit_ && (!report_.failure || report_.failure->reason == Reason::EngineFault))
      return failure_of_program(exit);
    if (worlds_ > 0) return std::nullopt;
    report_.saw_no_world = true;
    return fail(Reason::BadInput,
                "{} {} and never stepped a Box2D world that Rewind can see. It must be dynamically "
                "linked to Box2D (check with ldd). A program or a plug-in with its own "
                "Box2D built in can use rwd::Recorder instead.",
                quote(command_[0]), exit.text());
  }

  void conclude(const ProgramWatch& watch) {
    const Exit exit = watch.exit();
    if (std::optional<Error> failure = overall_failure(exit)) {
      if (report_.failure && !interrupted_) report_.notes.push_back(report_.failure->message);
      report_.failure = std::move(failure);
    }
    append(report_.facts, {{"worlds", worlds_}, {"program_exit", exit.status}});
    if (worlds_ == 0 || interrupted_) return;
    if (exit.status != 0 && report_.failure && report_.failure->reason != Reason::ProgramFailed)
      report_.notes.push_back(fmt::format("note: {} {}.", quote(command_[0]), exit.text()));
    if (unstarted_ > 0) {
      report_.notes.push_back(fmt::format(
          "note: left out {} of the worlds, which had not finished a step when the program ended.",
          unstarted_));
    }
    add_stale_files();
  }

  void add_stale_files() {
    std::erase_if(older_files_,
                  [](const auto& older) { return !may_replace_world_file(older.second); });
    if (older_files_.empty()) return;
    for (const auto& [world, file] : older_files_)
      report_.findings.push_back({.what = "stale", .facts = {{"file", file}}, .is_check = false});
    report_.facts.emplace_back("stale", older_files_.size());
    const std::string& first = older_files_.begin()->second;
    report_.notes.push_back(
        older_files_.size() == 1
            ? fmt::format("warning: {} is stale: it is not from this run.", first)
            : fmt::format("warning: {} and {} more are stale: they are not from this run.", first,
                          older_files_.size() - 1));
  }

  const std::vector<std::string>& command_;
  const std::string& path_;
  const ProgramOptions& options_;
  TemporaryFolder folder_;
  std::optional<Error> stop_;         // Why Rewind ended the program.
  std::optional<Error> interrupted_;  // Why it stopped saving.
  std::optional<Exit> bad_exit_;
  std::optional<std::pair<int, Tick>> last_open_;  // A world's number and its last tick.
  std::map<int, std::string> older_files_;
  int worlds_ = 0;
  int file_number_ = 1;
  int unstarted_ = 0;
  ProgramReport report_;
};

}  // namespace

Error program_failure(const std::string& program, const Exit& exit) {
  return with_facts(fail(Reason::ProgramFailed, "{} {}.", quote(program), exit.text()),
                    {{"program_exit", exit.status}});
}

ProgramReport record_program(const std::vector<std::string>& command, const std::string& path,
                             const ProgramOptions& options) {
  // Beside the output, so that a spool can be found after a power cut.
  std::error_code ignored;
  RWD_LET(folder,
          TemporaryFolder::create(std::filesystem::absolute(path, ignored).string() + ".worlds"));
  return ProgramRun(command, path, options, std::move(folder)).record();
}

}  // namespace rwd
