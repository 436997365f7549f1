#include "verify/sweep/program_advice.h"

#include "snapshot/base/fail.h"

namespace rwd {

std::string_view usual_cause(Circumstance circumstance, Reason reason) {
  constexpr std::array causes{
      "The same command gave another run. That is usually a clock, a random generator that is not "
      "seeded, a race between threads, or the order of a hash table that is salted anew, as "
      "Python's sets are.",
      "Heap addresses came in another order. That is usually a container that is ordered or hashed "
      "by pointer: key it by an id.",
      "Fresh and freed memory held other bytes. That is usually a value that is never initialised, "
      "or one that is used after it was freed.",
      "The program had one processor. That is usually work that is split by the number of threads: "
      "split it into a fixed number of parts, and combine them in order.",
      "The program was paused now and then. That is usually a time step, or a number of steps, "
      "that is taken from the clock: use a fixed step, and count ticks."};
  // Under `addresses`, a block that is freed is also unmapped.
  if (circumstance == Circumstance::Addresses && reason == Reason::ProgramFailed)
    return "Freed memory was given back to the system at once. A crash then is usually a use after "
           "free.";
  return causes.at(static_cast<std::size_t>(circumstance));
}

void warn_of_weak_pass(const Facts& facts, std::set<std::string>& warnings) {
  const auto has = [&](std::string_view key) { return !value_in(facts, key).empty(); };
  if (has("cores") && usable_cores() == 1)
    warnings.emplace("warning: there is only one processor here, so one_core changes little.");
  if (value_in(facts, "pauses") == "0")
    warnings.emplace("warning: under slow, a run ended before it could be paused.");
  if (has("constant_digest"))
    warnings.emplace(
        "warning: every tick of a run has the same digest. Is that really the digest?");
  if (has("non_finite_tick"))
    warnings.emplace("warning: a run that passed logged an infinity or a NaN (non_finite_tick=).");
  if (has("repeated") && value_in(facts, "repeated") != "0") {
    warnings.emplace(
        "warning: a log has some ticks more than once, and only their last records were compared "
        "(repeated=). That is right for a "
        "rollback. It is wrong if ticks start again with each level, or if rows of different "
        "bodies have no id.");
  }
  if (has("hidden_tick"))
    warnings.emplace("note: hidden state differs in a run that passed. --strict fails on that.");
}

}  // namespace rwd
