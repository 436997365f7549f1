// libFuzzer's entry points. RWD_FUZZ_TARGET picks the target, and RWD_FUZZ_SEEDS may name a folder
// to write its seeds to first.

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "base/fail.h"
#include "check/process/temporary_folder.h"
#include "file/file.h"
#include "file/output_file.h"
#include "scenario/random.h"

#include "fuzz/targets.h"

namespace rwd::fuzz {
namespace {

const Target* chosen = nullptr;
std::optional<TemporaryFolder> scratch;

Result<> write_seeds(const std::string& corpus) {
  RWD_LET(seeds, chosen->seeds(scratch->path()));
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    RWD_TRY(chosen->run(seeds[i], scratch->path()));
    RWD_TRY(write_text(fmt::format("{}/seed-{}", corpus, i), text_of(seeds[i])));
  }
  return {};
}

Result<> set_up() {
  const char* name = std::getenv("RWD_FUZZ_TARGET");
  for (const Target* target : targets) {
    if (name != nullptr && target->name == name) chosen = target;
  }
  if (chosen == nullptr)
    return fail(Reason::Usage,
                "Set RWD_FUZZ_TARGET to one of the targets in docs/contributing.md.");
  RWD_LET(folder, TemporaryFolder::create());
  scratch.emplace(std::move(folder));
  const char* corpus = std::getenv("RWD_FUZZ_SEEDS");
  return corpus != nullptr ? write_seeds(corpus) : Result<>();
}

}  // namespace
}  // namespace rwd::fuzz

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  if (const rwd::Result<> ready = rwd::fuzz::set_up(); !ready) {
    std::fprintf(stderr, "%s\n", ready.error().message.c_str());
    std::exit(2);
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace rwd::fuzz;
  static_cast<void>(chosen->run(std::as_bytes(std::span(data, size)), scratch->path()));
  return 0;
}

/// Where there are offsets, most mutations stay inside a few bytes and keep the length.
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                    unsigned seed) {
  rwd::Random random(seed);
  constexpr std::size_t window = 8;
  if (!rwd::fuzz::chosen->has_offsets || size < window || random.below(8) == 0)
    return LLVMFuzzerMutate(data, size, max_size);
  LLVMFuzzerMutate(data + random.below(size - window + 1), window, window);
  return size;
}
}
// NOLINTEND(readability-identifier-naming)
