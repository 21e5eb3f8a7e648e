#include "euler/cli/suite/hand_over.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "euler/cli/expression_command.hpp"
#include "euler/cli/suite/installation.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/files.hpp"
#include "euler/host/text.hpp"

namespace euler::cli {
namespace {

constexpr auto how_to_get_python_part =
    "A search of an expression needs euler's Python package. In a checkout of euler, "
    "'pip install .' installs it, and scripts/euler builds it when it is first needed";

// The working folder leaves the path, since a solver of Project Euler may have an euler.py there.
constexpr auto python_starter = R"(
import sys
_, advice, folder, *sys.argv = sys.argv
sys.path = [place for place in [folder, *sys.path] if place]
try:
    from euler.__main__ import main
except ImportError as error:
    sys.stderr.write(f"error: {sys.executable} cannot import euler: {error}. {advice}\n")
    sys.exit(3)
sys.exit(main())
)";

}  // namespace

void hand_over_to_python(std::span<char*> command_line) {
  // Only a build tree names its interpreter. An installation may have moved to another machine.
  const auto named = installed_part("lib/euler/interpreter");
  std::vector<std::string> words{named ? files::read(*named) : "python3",
                                 "-c",
                                 python_starter,
                                 how_to_get_python_part,
                                 installed_part("lib/euler/python").value_or(""),
                                 command_line.front()};
  // Python looks at the first word alone, and would hand back one such as "--".
  words.insert(words.end(), std::ranges::find_if(command_line.subspan(1), is_expression_command),
               command_line.end());
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  execvp(pointers.front(), pointers.data());
  const std::string cause = std::generic_category().message(errno);
  throw CannotRun(text("cannot start ", words.front(), ": ", cause, ". ", how_to_get_python_part));
}

}  // namespace euler::cli
