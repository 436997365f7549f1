#include "support/support.h"

#include <fstream>
#include <random>
#include <sstream>

#include "box2d2/state/compare.h"
#include "system/files.h"

namespace rwd::test {

std::string comparison(const State& a, const State& b) {
  const std::optional<Difference> difference = first_difference(a, b);
  return difference ? difference->text() : "equal";
}

std::string source_path(const std::string& relative) { return RWD_SOURCE_DIR "/" + relative; }

std::string read_bytes(const std::string& path) {
  const std::ifstream file(system::to_path(path), std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

Scratch::Scratch() {
  do {
    folder_ = system::to_text(std::filesystem::temp_directory_path() /
                              fmt::format("rewind-test-{:08x}", std::random_device()()));
  } while (!create_directory(system::to_path(folder_)));
}

Scratch::~Scratch() {
  std::error_code ignored;
  remove_all(system::to_path(folder_), ignored);
}

std::string Scratch::write(const std::string& name, const std::string& content) const {
  create_directories(system::to_path(path(name)).parent_path());
  std::ofstream(system::to_path(path(name)), std::ios::binary) << content;
  return path(name);
}

std::string copies_of(std::string_view unit, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += unit;
  return text;
}

}  // namespace rwd::test
