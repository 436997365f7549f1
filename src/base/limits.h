#pragma once

// Bounds on what a file may ask for, far above real use. docs/format.md lists the main ones.

#include <cstddef>
#include <cstdint>

#include "rwd/result.h"

namespace rwd::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

// Text
inline constexpr std::size_t text_file_bytes = 16 * mebibyte;
inline constexpr std::size_t nesting = 64;
/// Lists and tables included. Two bytes of text can cost hundreds of bytes of memory.
inline constexpr std::size_t values = 2'000'000;
/// toml++ takes quadratic time in both: for each one, it searches all the tables made so far.
inline constexpr std::size_t toml_table_names = 1'000;
inline constexpr std::size_t toml_key_dots = 250'000;

// Logs
inline constexpr std::size_t line_bytes = mebibyte;   ///< Or of one object in a JSON array.
inline constexpr std::size_t log_word_bytes = 1'024;  ///< Of a JSON path, or a value within prose.
inline constexpr std::size_t log_path_bytes = 16 * mebibyte;  ///< Of all paths in one JSON record.
inline constexpr std::size_t log_head_bytes = 4 * mebibyte;  ///< In which a log must show its form.
inline constexpr std::size_t log_tick_records = 1'000'000;
inline constexpr std::size_t log_records_of_body = 100;  ///< In one tick, with --rollback.
inline constexpr Tick log_rollback_ticks = 1'000;

// Worlds
inline constexpr std::size_t bodies = 100'000;
inline constexpr std::size_t fixtures = 200'000;
/// Adding a fixture computes the mass of all the others again, which is quadratic.
inline constexpr std::size_t dynamic_body_fixtures = 2'000;
inline constexpr std::size_t joints = 100'000;
inline constexpr std::size_t vertices = 1'000'000;
inline constexpr std::size_t contacts = 1'000'000;
/// Pairs of overlapping fixtures that arise between two steps, whether or not they may collide.
inline constexpr std::size_t new_overlaps = 16'000'000;
inline constexpr std::size_t moves = 100'000;
inline constexpr std::size_t moves_a_proxy = 16;  ///< On top of `moves`.
inline constexpr int iterations = 1'000;
inline constexpr int sub_steps = 256;
inline constexpr int steps_in_update = 10'000;

// Runs
inline constexpr Tick ticks = 100'000'000;
inline constexpr std::size_t random_rules = 256;
inline constexpr std::size_t expectations = 1'000;
/// Each rule keeps a pool for each scene of the run.
inline constexpr std::size_t random_rules_times_scenes = 100'000;
inline constexpr std::size_t chunk_bytes = 128 * mebibyte;  ///< Stored or decompressed.
inline constexpr std::int64_t seeds = 1'000'000;            ///< In one sweep.
inline constexpr std::size_t window_ticks = 1'000'000;      ///< Of a timeline.
inline constexpr std::size_t view_bytes = 64 * mebibyte;
inline constexpr std::size_t request_bytes = 65'536;
inline constexpr Tick request_ticks = 10'000;

}  // namespace rwd::limits
