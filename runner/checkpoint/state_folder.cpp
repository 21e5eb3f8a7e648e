#include "euler/runner/checkpoint/state_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "euler/host/text.hpp"

namespace euler {
namespace {

namespace fs = std::filesystem;

std::string hash_text(const std::string& words) {
  u64 hash = 0;
  for (const char c : words) hash = scramble(hash + static_cast<u8>(c));
  return fmt::format("{:016x}", hash);
}

}  // namespace

std::string build_name(const std::string& problem, const std::string& fingerprint) {
  std::string name = problem.substr(0, 64);
  std::erase_if(name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_' && c != '-'; });
  if (name != problem || !fingerprint.empty())
    name += "_" + hash_text(problem + '\0' + fingerprint);
  return name + "-";
}

std::string request_name(const Scope& scope, const RunOptions& options) {
  std::string more = settings_text(scope.question.settings);
  if (scope.ranks.begin != scope.domain.ranks.begin) more += text(" from ", scope.ranks.begin);
  return fmt::format("{}-{}-{}{}.json", to_string(scope.problem->limit.in_full(options.limit)),
                     to_string(options.algorithm), to_string(options.verify),
                     more.empty() ? "" : "-" + hash_text(more));
}

std::string record_name(const std::string& problem, const std::string& fingerprint) {
  return build_name(fingerprint.empty() ? problem : "function", fingerprint) + "disagreement.txt";
}

std::vector<fs::path> files_named(const fs::path& folder, const std::string& beginning,
                                  const std::string& ending) {
  std::vector<fs::path> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(beginning) && name.ends_with(ending)) found.push_back(entry.path());
  }
  std::ranges::stable_sort(found, std::greater(), [&](const fs::path& path) {
    return fs::last_write_time(path, ignored);
  });
  return found;
}

}  // namespace euler
