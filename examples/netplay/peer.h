#pragma once

#include <optional>
#include <set>

#include "link.h"

namespace netplay {

/// One machine in a match. It guesses the buttons that have not arrived, and rolls back when a
/// guess was wrong.
class Peer final : rwd::Game {
 public:
  static constexpr rwd::Tick window_ticks = 8;

  /// One that is no player joins late, from a snapshot, and watches.
  explicit Peer(std::optional<int> player) : player_(player) {
    if (player) joined_at = 0;
  }

  void record_to(const std::string& path);
  rwd::Result<> finish_recording();

  rwd::Result<> receive(const Message& message);

  /// Corrects wrong guesses. Then it makes one more tick with the local player's `buttons`, unless
  /// there are none, or that would take it too far ahead.
  rwd::Result<> run_frame(std::optional<Buttons> buttons);

  /// For the peer whose newest message is `heard`.
  rwd::Result<Message> message_for(const Message& heard);

  [[nodiscard]] rwd::Tick tick() const { return ring_.tick(); }
  [[nodiscard]] rwd::Tick confirmed() const;

  Arena arena;
  std::optional<rwd::Tick> joined_at;
  std::optional<rwd::Tick> desync;  ///< The first tick for which a peer has sent another checksum.
  std::map<rwd::Tick, std::uint64_t> checksums;               ///< Of the last confirmed ticks.
  std::multiset<std::pair<rwd::Tick, std::uint64_t>> sounds;  ///< The tick and key of each played.
  int rollbacks = 0;

 private:
  void update(rwd::Tick tick) override;
  void save(std::vector<std::byte>& blob) override { arena.save(blob); }
  void load(std::span<const std::byte> blob, const rwd::Changes& /*changes*/) override {
    arena.load(blob);
  }

  rwd::Result<> compare_checksums();
  [[nodiscard]] rwd::Tick known(int player) const { return std::ssize(buttons_.at(player)); }
  [[nodiscard]] Buttons known_or_guessed(int player, rwd::Tick tick) const;

  std::optional<int> player_;
  std::array<std::vector<Buttons>, 2> buttons_;  // By player and tick.
  std::optional<rwd::Tick> first_wrong_guess_;
  std::multimap<rwd::Tick, std::uint64_t> their_checksums_;  // Of ticks not yet confirmed here.
  rwd::Rollback ring_{arena.world, *this, {.window_ticks = window_ticks}};
  std::optional<rwd::Recorder> recorder_;
};

}  // namespace netplay
