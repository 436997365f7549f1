#include "box2d2/state/non_finite.h"

#include <bit>
#include <cstring>

#include <fmt/format.h>

#include "base/leaves.h"
#include "base/words.h"
#include "box2d2/state/tables.h"
#include "system/compiler.h"

namespace rwd {
namespace {

constexpr std::uint32_t infinity_bits = 0x7f800000;

std::uint32_t magnitude(std::uint32_t bits) { return bits & 0x7fffffffU; }

/// The bits of the largest magnitude that a float field may have.
template <class T>
std::uint32_t largest_allowed(const Leaf& leaf) {
  const bool is_bound = std::is_same_v<T, JointRow> || leaf.field.name == "restitution_threshold";
  return is_bound ? infinity_bits : infinity_bits - 1;
}

struct Cell {
  std::string_view table;
  std::size_t row;
  const Leaf* leaf;
  std::uint32_t bits;
};

/// The same question as below, in one pass over the memory.
template <class T>
bool has_non_finite(std::span<const T> rows) {
  RowWords<T> largest;
  largest.fill(UINT32_MAX);
  for (const Leaf& leaf : leaves_of<T>()) {
    if (leaf.field.type == FieldType::Float)
      largest.at(leaf.field.offset / sizeof(float)) = largest_allowed<T>(leaf);
  }
  RowWords<T> found{};
  for (const T& row : rows) {
    const auto words = std::bit_cast<RowWords<T>>(row);
    RWD_UNROLL
    for (std::size_t i = 0; i < words.size(); ++i)
      found[i] |= magnitude(words[i]) > largest[i] ? 1U : 0U;
  }
  return found != RowWords<T>();
}

template <class T>
std::optional<Cell> scan_table(std::string_view table, std::span<const T> rows) {
  if (!has_non_finite(rows)) return std::nullopt;
  for (const Leaf& leaf : leaves_of<T>()) {
    if (leaf.field.type != FieldType::Float) continue;
    const std::uint32_t largest = largest_allowed<T>(leaf);
    for (const T& row : rows) {
      std::uint32_t bits = 0;
      std::memcpy(&bits, reinterpret_cast<const std::byte*>(&row) + leaf.field.offset, sizeof bits);
      if (magnitude(bits) > largest)
        return Cell{table, static_cast<std::size_t>(&row - rows.data()), &leaf, bits};
    }
  }
  return std::nullopt;
}

std::optional<Cell> scan_state(const State& state) {
  std::optional<Cell> found;
  for_each_table(state, [&](std::string_view table, auto rows) {
    if (!found) found = scan_table(table, rows);
  });
  return found;
}

/// `bits` are those of an infinity or a NaN, unless the word is an integer such as -1.
template <class T>
std::optional<Cell> check_word(std::string_view table, std::span<const T> /*rows*/, std::size_t row,
                               std::size_t word, std::uint32_t bits,
                               InfiniteBounds bounds = InfiniteBounds::Allow) {
  for (const Leaf& leaf : leaves_of<T>()) {
    if (leaf.field.offset == word * sizeof bits && leaf.field.type == FieldType::Float &&
        (bounds == InfiniteBounds::Report || magnitude(bits) > largest_allowed<T>(leaf)))
      return Cell{table, row, &leaf, bits};
  }
  return std::nullopt;
}

std::optional<Cell> check_effect(const State& state, const Effect& effect) {
  const auto check = [&](std::string_view table, const auto& rows, auto is_target) {
    const auto row = std::ranges::find_if(rows, is_target);
    if (row == rows.end()) return std::optional<Cell>();
    return check_word(table, std::span(rows), row - rows.begin(), effect.word, effect.bits);
  };
  const auto by_id = [&](const auto& row) { return row.id == effect.id; };
  switch (effect.kind) {
    case EffectKind::Settings:
      return check_word("settings", rows_of(state.settings), 0, effect.word, effect.bits);
    case EffectKind::Body:
      return check("bodies", state.bodies, by_id);
    case EffectKind::Fixture:
      return check("fixtures", state.fixtures, by_id);
    case EffectKind::Joint:
      return check("joints", state.joints, by_id);
    case EffectKind::Contact:
      return check("contacts", state.contacts, [&](const ContactRow& row) {
        return std::cmp_equal(row.node_a, effect.id) &&
               std::cmp_equal(row.node_b, effect.other_node);
      });
    default:
      return std::nullopt;
  }
}

std::optional<NonFinite> describe(const State& state, const std::optional<Cell>& cell) {
  if (!cell) return std::nullopt;
  FieldName place = name_field(state, cell->table, cell->row, cell->leaf->path);
  if (cell->table == "contacts") place.field = "contact." + cell->leaf->path;
  if (place.field.starts_with("rotation.")) place.field = "angle";  // Which it is computed from.
  if (place.joint) place.body = state.joints[cell->row].body_b;
  return NonFinite{std::move(place), {"value", std::bit_cast<float>(cell->bits)}};
}

}  // namespace

std::string NonFinite::text() const { return fmt::format("{} is {}", place.text(), value.value); }

std::optional<NonFinite> find_non_finite(const State& state) {
  return describe(state, scan_state(state));
}

std::optional<NonFinite> find_non_finite(const State& state, const Patch& patch,
                                         InfiniteBounds bounds) {
  std::optional<Cell> found;
  for (const WordWrite& write : patch.writes) {
    if (found || magnitude(write.bits) < infinity_bits) continue;
    std::size_t index = 0;
    for_each_table(state, [&](std::string_view table, auto rows) {
      if (index++ == write.table_index)
        found = check_word(table, rows, write.row, write.word, write.bits, bounds);
    });
  }
  return describe(state, found);
}

std::optional<NonFinite> find_non_finite(const State& state, std::span<const Effect> effects) {
  std::optional<Cell> found;
  for (const Effect& effect : effects) {
    if (!found && magnitude(effect.bits) >= infinity_bits) found = check_effect(state, effect);
  }
  // The step may have left no trace of it: Box2D clears forces.
  return found && scan_state(state) ? describe(state, found) : std::nullopt;
}

std::optional<std::string> find_non_finite_column(const State& state) {
  const std::optional<Cell> cell = scan_state(state);
  if (!cell) return std::nullopt;
  return fmt::format("{} in {}", cell->leaf->path, cell->table);
}

}  // namespace rwd
