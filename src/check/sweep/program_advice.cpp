#include "check/sweep/program_advice.h"

namespace rwd {

std::string_view usual_cause(ProgramInterleaving interleaving, Reason reason) {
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
  if (interleaving == ProgramInterleaving::Addresses && reason == Reason::ProgramFailed)
    return "Freed memory was given back to the system at once. A crash then is usually a use after "
           "free.";
  return causes.at(static_cast<std::size_t>(interleaving));
}

}  // namespace rwd
