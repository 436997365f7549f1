#include "scenario/document/node.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/limits.h"
#include "base/text.h"

namespace rwd {
namespace {

void adopt_children(Node& node) {
  for (Node& child : node.children) {
    child.parent = &node;
    adopt_children(child);
  }
}

/// Such as `body[3].fixture[0]`.
std::string path_to(const Node& node) {
  if (node.parent == nullptr) return {};
  const std::string above = path_to(*node.parent);
  if (node.parent->kind == Node::Kind::List) {
    return fmt::format("{}[{}]", above, &node - node.parent->children.data());
  }
  return above.empty() ? node.key : above + '.' + node.key;
}

std::string place_text(const Node& node, Node::Place place) {
  const Node* root = &node;
  while (root->parent != nullptr) root = root->parent;
  if (root == &node) return root->key;
  if (place.column == 0) return fmt::format("{}:{}: {}", root->key, place.line, path_to(node));
  return fmt::format("{}:{}:{}", root->key, place.line, place.column);
}

template <class T>
Result<> read_into(const Node& node, std::byte* bytes) {
  T value{};
  RWD_TRY(node.read(value));
  std::memcpy(bytes, &value, sizeof value);
  return {};
}

Result<std::int64_t> read_integral(const Node& node, const Field& field) {
  if (field.type == FieldType::Enum) {
    RWD_LET(index, node.word(field.labels, field.name));
    return static_cast<std::int64_t>(index);
  }
  const std::int64_t values = std::int64_t{1} << (8 * field.size);
  const std::int64_t least = field.type == FieldType::Signed ? -values / 2 : 0;
  return node.integer(least, least + values - 1);
}

}  // namespace

Error too_many_values(std::string_view path) {
  return fail(Reason::Limit, "{}: holds more than the limit of {} values. Make it smaller.", path,
              limits::values);
}

Document make_document(Node root, const std::string& path) {
  auto document = std::make_unique<Node>(std::move(root));
  document->key = path;
  adopt_children(*document);
  return document;
}

const Node* Node::find(std::string_view name) const {
  if (kind != Kind::Table) return nullptr;
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

Result<const Node*> Node::need(std::string_view name, std::string_view example) const {
  if (const Node* member = find(name)) return member;
  return error("{} is missing. Add it, as in {} = {}.", quote(name), name, example);
}

const Node& Node::at(std::string_view name) const {
  const Node* member = find(name);
  return member != nullptr ? *member : *this;
}

Result<> Node::allow(const Keys& keys, std::string_view owner) const {
  if (kind != Kind::Table) return expected("a table");
  for (const Node& member : children) {
    if (std::ranges::find(keys, member.key) != keys.end()) continue;
    return fail(Reason::BadInput, "{}: unknown key {}{}{}{}", place_text(member, member.key_place),
                quote(member.key), owner.empty() ? "" : " for ", owner,
                suggestion(member.key, keys));
  }
  return {};
}

Result<std::span<const Node>> Node::tables(std::string_view name) const {
  const Node* list = find(name);
  if (list == nullptr) return std::span<const Node>{};
  const auto is_table = [](const Node& item) { return item.kind == Kind::Table; };
  if (list->kind != Kind::List || !std::ranges::all_of(list->children, is_table)) {
    return list->expected(fmt::format("a list of tables. Start each with [[{}{}]]",
                                      parent == nullptr ? "" : parent->key + '.', name));
  }
  return std::span(list->children);
}

Result<> Node::read(bool& value) const {
  if (!std::holds_alternative<bool>(scalar)) return expected("true or false");
  value = std::get<bool>(scalar);
  return {};
}

Result<> Node::read(float& value) const {
  if (const auto* whole = std::get_if<std::int64_t>(&scalar)) {
    value = static_cast<float>(static_cast<double>(*whole));
  } else if (const auto* real = std::get_if<double>(&scalar)) {
    constexpr double rounds_to_infinity = 0x1.ffffffp127;
    if (!(std::abs(*real) < rounds_to_infinity)) return expected("a finite number below 3.4e38");
    value = static_cast<float>(*real);
  } else {
    return expected("a number");
  }
  return {};
}

Result<> Node::read(std::string& value) const {
  if (!std::holds_alternative<std::string>(scalar)) return expected("text in quotes");
  value = std::get<std::string>(scalar);
  return {};
}

Result<> Node::read(Vec2& value) const {
  if (kind != Kind::List || children.size() != 2) return expected("given as [x, y]");
  RWD_TRY(children[0].read(value.x));
  return children[1].read(value.y);
}

Result<> Node::read(std::vector<Vec2>& value) const {
  const auto is_list = [](const Node& item) { return item.kind == Kind::List; };
  if (kind != Kind::List || !std::ranges::all_of(children, is_list)) {
    return expected("a list of points, [[x, y], ...]");
  }
  value.clear();
  for (const Node& item : children) RWD_TRY(item.read(value.emplace_back()));
  return {};
}

Result<> Node::read(const Field& field, void* row) const {
  std::byte* bytes = static_cast<std::byte*>(row) + field.offset;
  if (field.type == FieldType::Bool) return read_into<bool>(*this, bytes);
  if (field.type == FieldType::Float) return read_into<float>(*this, bytes);
  if (field.type == FieldType::Struct) return read_into<Vec2>(*this, bytes);
  RWD_LET(value, read_integral(*this, field));
  std::memcpy(bytes, &value, field.size);
  return {};
}

Result<> Node::read_fields(const Keys& keys, std::span<const Field> fields, void* row) const {
  for (const Field& field : fields) {
    const Node* member = find(field.name);
    if (member != nullptr && std::ranges::find(keys, field.name) != keys.end()) {
      RWD_TRY(member->read(field, row));
    }
  }
  return {};
}

Result<std::int64_t> Node::integer(std::int64_t least, std::int64_t most) const {
  std::optional<std::int64_t> value;
  if (const auto* whole = std::get_if<std::int64_t>(&scalar)) value = *whole;
  // Programs that write these files often know only one kind of number.
  const auto* real = std::get_if<double>(&scalar);
  if (real != nullptr && std::abs(*real) < 0x1p53 && std::trunc(*real) == *real) {
    value = static_cast<std::int64_t>(*real);
  }
  if (value && *value >= least && *value <= most) return *value;
  return expected(fmt::format("a whole number from {} to {}", least, most));
}

Result<std::size_t> Node::word(std::span<const std::string_view> choices,
                               std::string_view noun) const {
  std::string text;
  RWD_TRY(read(text));
  if (const auto index = find_word(text, choices)) return *index;
  return error("unknown {} {}{}", noun, quote(text), suggestion(text, choices));
}

Error Node::locate(Error error) const { return within(place_text(*this, place), std::move(error)); }

Error Node::expected(std::string_view what) const {
  const Node* named = this;
  while (named->parent != nullptr && named->parent->kind == Kind::List) named = named->parent;
  return error("{} must be {}.", quote(named->key), what);
}

}  // namespace rwd
