#include "box2d2/cause/stored_words.h"

#include <algorithm>
#include <map>

#include "base/words.h"
#include "box2d2/state/patch.h"
#include "box2d2/state/tables.h"

namespace rwd {
namespace {

using WordBits = std::array<std::optional<std::uint32_t>, 2>;

/// What a user knows a table's rows as.
std::string noun_for(std::string_view table) {
  if (table == "bodies") return "body";
  if (table == "fixtures" || table == "vertices") return "fixture";
  if (table == "joints") return "joint";
  if (table == "contacts") return "contact";
  return table == "settings" ? "settings" : "broad_phase";
}

Difference changed_on_one_side(std::string field, bool in_a) {
  return {std::move(field),
          {"a", in_a ? "changed" : "unchanged"},
          {"b", in_a ? "unchanged" : "changed"}};
}

template <class T>
Difference word_difference(const std::string& noun, std::size_t word, const WordBits& bits) {
  std::array<T, 2> rows{};
  bool is_readable = noun != "broad_phase";
  for (const std::size_t side : {0, 1}) {
    T& row = rows.at(side);
    if (bits.at(side))
      is_readable &= set_word(row, word, *bits.at(side)) && well_formed<T>(bytes_of(row));
  }
  // A word may hold several flags. Of a contact's, a game most often sets `enabled`.
  const Leaf* named = nullptr;
  for (const Leaf& leaf : leaves_of<T>()) {
    if (!is_readable || leaf.field.offset / sizeof(std::uint32_t) != word) continue;
    if (bits[0] && bits[1] && leaf.bits(rows.data()) == leaf.bits(&rows[1])) continue;
    if (named == nullptr || leaf.path == "enabled") named = &leaf;
  }
  if (named == nullptr) return changed_on_one_side(noun, bits[0].has_value());
  return {noun + '.' + named->path,
          bits[0] ? named->fact("a", rows.data()) : Fact("a", "unchanged"),
          bits[1] ? named->fact("b", &rows[1]) : Fact("b", "unchanged")};
}

template <class T>
std::optional<Difference> table_difference(std::uint16_t table, const std::string& noun,
                                           const std::array<const Patch*, 2>& patches) {
  std::array<std::vector<Splice>, 2> splices;
  std::map<std::pair<std::uint32_t, std::uint16_t>, WordBits> writes;
  for (const std::size_t side : {0, 1}) {
    for (const Splice& splice : patches.at(side)->splices)
      if (splice.table_index == table) splices.at(side).push_back(splice);
    for (const WordWrite& write : patches.at(side)->writes)
      if (write.table_index == table) writes[{write.row, write.word}].at(side) = write.bits;
  }
  if (!same_rows(splices[0], splices[1]))
    return changed_on_one_side(noun, splices[0].size() >= splices[1].size());
  for (const auto& [place, bits] : writes)
    if (bits[0] != bits[1]) return word_difference<T>(noun, place.second, bits);
  return std::nullopt;
}

/// The words and their bits, in order.
std::vector<std::pair<std::size_t, std::uint32_t>> contact_settings(const Input& input) {
  constexpr std::size_t word_size = sizeof(std::uint32_t);
  std::vector<std::pair<std::size_t, std::uint32_t>> settings;
  const auto add = [&](std::size_t word, std::uint32_t bits) {
    if (word >= offsetof(ContactRow, friction) / word_size &&
        word <= offsetof(ContactRow, tangent_speed) / word_size)
      settings.emplace_back(word, bits);
    const auto flags = std::bit_cast<std::array<std::uint8_t, word_size>>(bits);
    if (word == offsetof(ContactRow, enabled) / word_size &&
        flags[offsetof(ContactRow, enabled) % word_size] == 0)
      settings.emplace_back(word, 0);
  };
  std::vector<std::string_view> tables;
  for_each_table(State(), [&](std::string_view name, auto /*rows*/) { tables.push_back(name); });
  const auto contacts = std::ranges::find(tables, "contacts") - tables.begin();
  for (const GameStep* step : steps_of(input)) {
    for (const WordWrite& write : step->edits.writes)
      if (std::cmp_equal(write.table_index, contacts)) add(write.word, write.bits);
    for (const Effect& effect : step->effects)
      if (effect.kind == EffectKind::Contact) add(effect.word, effect.bits);
  }
  std::ranges::sort(settings);
  return settings;
}

}  // namespace

bool set_contacts_differently(const Input& a, const Input& b) {
  return contact_settings(a) != contact_settings(b);
}

std::optional<Difference> patch_difference(const Patch& a, const Patch& b, bool only_hidden) {
  std::optional<Difference> found;
  std::uint16_t table = 0;
  for_each_table(State(), [&]<class T>(std::string_view name, std::span<const T> /*rows*/) {
    // The world's row has only counters, which follow from the other tables.
    if (!found && name != "world" && (!only_hidden || is_hidden_table(name)))
      found = table_difference<T>(table, noun_for(name), {&a, &b});
    ++table;
  });
  return found;
}

Difference contact_difference(const Effect* a, const Effect* b) {
  const auto bits_of = [](const Effect* effect) {
    return effect != nullptr ? std::optional(effect->bits) : std::nullopt;
  };
  return word_difference<ContactRow>("contact", (a != nullptr ? a : b)->word,
                                     {bits_of(a), bits_of(b)});
}

}  // namespace rwd
