#include "support/cli.h"

#include <cstdlib>
#include <sstream>

#include <sys/wait.h>

namespace rwd::test {

std::vector<std::string> Ran::lines() const {
  std::vector<std::string> all;
  std::istringstream stream(out);
  for (std::string line; std::getline(stream, line);) all.push_back(line);
  return all;
}

std::string Ran::verdict() const { return out.empty() ? "" : lines().back(); }

std::string Ran::operator[](const std::string& key) const { return value_of(verdict(), key); }

std::ostream& operator<<(std::ostream& stream, const Ran& ran) {
  return stream << "exit " << ran.status << '\n' << ran.out << ran.err;
}

std::string value_of(const std::string& line, const std::string& key) {
  const std::size_t found = line.find(' ' + key + '=');
  if (found == std::string::npos) return "<none>";
  std::istringstream rest(line.substr(found + key.size() + 2));
  std::string value;
  rest >> std::quoted(value);
  return value;
}

Ran Cli::shell(const std::string& command) const {
  const std::string script = scratch.write(
      ".script", "export PATH='" RWD_BINARY_DIR "':\"$PATH\" SOURCE='" RWD_SOURCE_DIR "'\ncd '" +
                     scratch.path() + "'\nexec >.out 2>.err </dev/null\n" + command + '\n');
  // NOLINTNEXTLINE(bugprone-command-processor): users run rewind-cli from a shell.
  const int status = std::system(("bash '" + script + "'").c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

Ran Cli::record_failing(const std::string& program) const {
  Ran ran = cli("record -o run.rwd -- " + program);
  EXPECT_THAT(ran, FailsWith(1, "program_failed"));
  return ran;
}

Ran Cli::ok(const std::string& arguments) const {
  const Ran ran = cli(arguments);
  if (ran.status != 0) throw std::runtime_error(arguments + ": " + ran.out + ran.err);
  return ran;
}

}  // namespace rwd::test
