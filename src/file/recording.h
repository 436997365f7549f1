#pragma once

#include <optional>
#include <string>

#include "file/file.h"
#include "file/framing.h"
#include "file/scan.h"
#include "run/tick_index.h"
#include "schema/recording.h"

namespace rwd {

/// Whether to read the poses of a game's steps, if the file has them.
enum class WithPoses : bool { No, Yes };

/// An open .rwd file from any build. Only its header and index are in memory, and any thread may
/// read the rest. Whether this build can play it is the player's question.
class Recording : public TickIndex {
 public:
  /// Reads the header and the index, and nothing between them.
  [[nodiscard]] static Result<Recording> open(const std::string& path);
  [[nodiscard]] static Result<Recording> open(File file);

  /// Also checks every byte's checksum, and that the index tells the truth.
  [[nodiscard]] static Result<Recording> open_checked(const std::string& path);

  /// Needs no index: has the ticks and keyframes that a `Scan` finds. Fails if that is not even
  /// the first keyframe.
  [[nodiscard]] static Result<Recording> open_intact_part(const std::string& path,
                                                          Scan* findings = nullptr);

  /// One that has no file, and only this tick, which must be valid. `path` is for messages.
  [[nodiscard]] static Recording of_one_tick(std::string path, Header header, Keyframe only);

  [[nodiscard]] std::uint64_t bytes() const { return file_.size(); }
  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] const Header& header() const { return header_; }

  /// Where the ticks and keyframes end.
  [[nodiscard]] std::uint64_t index_offset() const { return index_offset_; }

  /// Whether the first tick can be built, rather than only restored.
  [[nodiscard]] bool starts_from_scene() const { return header_.scene && first_tick() == 0; }

  /// Reads the keyframe of `keyframe_before(tick)`.
  Result<> read_keyframe(Tick tick, Keyframe& keyframe) const;

  /// Reads the block that makes the tick after `tick`, which the recording must have.
  Result<> read_block(Tick tick, TickBlock& block, WithPoses poses = WithPoses::No) const;

  /// The index must have one. Its last step has only edits and arguments.
  [[nodiscard]] Result<Input> read_unfinished_step() const;

 private:
  Recording(File file, std::uint32_t version)
      : TickIndex(file.path()), file_(std::move(file)), version_(version) {}

  /// Checks only that the file starts like a recording of a known version.
  [[nodiscard]] static Result<Recording> open_unread(File file);
  Result<> read_ends();

  File file_;
  std::uint32_t version_;
  Header header_;
  std::uint64_t index_offset_ = 0;
  std::optional<Keyframe> only_keyframe_;
};

}  // namespace rwd
