#include "rwd/verify/chain.h"

#include "rwd/core/fail.h"
#include "rwd/recording/tick_reader.h"

namespace rwd {
namespace {

class RecordedChain final : public Chain {
 public:
  explicit RecordedChain(Recording recording)
      : recording_(std::move(recording)), ticks_(recording_), next_tick_(recording_.first_tick()) {}

  Result<std::optional<Link>> next() override {
    if (next_tick_ > recording_.last_tick()) return std::optional<Link>();
    RWD_LET(digest, ticks_.digest_at(next_tick_));
    return std::optional(Link{next_tick_++, digest});
  }

  [[nodiscard]] const std::string& path() const override { return recording_.path(); }
  [[nodiscard]] const Recording* recording() const override { return &recording_; }

 private:
  Recording recording_;
  TickReader ticks_;
  Tick next_tick_;
};

}  // namespace

Result<std::unique_ptr<Chain>> Chain::open(const std::string& path) {
  RWD_LET(recording, Recording::open_checked(path));
  return std::unique_ptr<Chain>(std::make_unique<RecordedChain>(std::move(recording)));
}

}  // namespace rwd
