#pragma once

#include <span>
#include <string>

#include "file/file.h"
#include "file/framing.h"
#include "schema/recording.h"
#include "file/scan.h"

namespace rwd {

/// What a recording is opened for. To play one from another build of Box2D may be refused, with the
/// error of `check_playable`. Its digests can always be read.
enum class Use : std::uint8_t { Play, Digests };

/// An open .rwd file. Only its header and index are in memory, and any thread may read the rest.
/// If it is `playable`, everything that it returns is safe to hand to Box2D.
class Recording {
 public:
  /// Reads the header and the index, and nothing between them.
  [[nodiscard]] static Result<Recording> open(const std::string& path, Use use = Use::Play);
  [[nodiscard]] static Result<Recording> open(File file, Use use = Use::Play);

  /// Also checks every byte's checksum, and that the index tells the truth.
  [[nodiscard]] static Result<Recording> open_checked(const std::string& path, Use use = Use::Play);

  /// Needs no index: has the ticks and keyframes that a `Scan` finds. Fails if that is not even
  /// the first keyframe.
  [[nodiscard]] static Result<Recording> open_intact_part(const std::string& path,
                                                          Scan* findings = nullptr);

  [[nodiscard]] const std::string& path() const { return file_.path(); }
  [[nodiscard]] std::uint64_t bytes() const { return file_.size(); }
  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] const Result<>& playable() const { return playable_; }
  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const Index& index() const { return index_; }
  /// Where the ticks and keyframes end.
  [[nodiscard]] std::uint64_t index_offset() const { return index_offset_; }
  [[nodiscard]] Tick first_tick() const { return header_.first_tick; }
  [[nodiscard]] Tick last_tick() const { return index_.last_tick; }

  /// Whether the first tick can be built, rather than only restored.
  [[nodiscard]] bool starts_from_scene() const { return header_.scene && first_tick() == 0; }

  /// A ring that was reset may have left a gap in the ticks.
  [[nodiscard]] bool has(Tick tick) const;
  [[nodiscard]] Tick tick_after(Tick tick) const;

  /// The first of the ticks that lead up to this one with no gap.
  [[nodiscard]] Tick start_of_stretch(Tick tick) const;

  [[nodiscard]] bool is_unconfirmed(Tick tick) const;

  /// Fails with `usage` if the recording does not have this tick.
  Result<> check_has(Tick tick) const;

  /// The tick of the nearest keyframe at or before `tick`.
  [[nodiscard]] Tick keyframe_before(Tick tick) const;

  /// Reads the keyframe of `keyframe_before(tick)`.
  Result<> read_keyframe(Tick tick, Keyframe& keyframe) const;

  /// Reads the block that makes the tick after `tick`, which the recording must have.
  Result<> read_block(Tick tick, TickBlock& block) const;

 private:
  Recording(File file, std::uint32_t version) : file_(std::move(file)), version_(version) {}

  /// Checks only that the file starts like a recording of a known version.
  [[nodiscard]] static Result<Recording> open_unread(File file);

  Result<> read_ends();

  File file_;
  std::uint32_t version_;
  Result<> playable_;
  Header header_;
  Index index_;
  std::uint64_t index_offset_ = 0;
};

}  // namespace rwd
