#include "euler/model/evidence.hpp"

#include <cstring>
#include <utility>

#include "euler/host/text.hpp"

namespace euler {
namespace {

constexpr auto branch_word = "branch ";
constexpr auto reached_word = " reached: ";

}  // namespace

// It is missed with the chance (1 - 1/n)^k, which is 1/100 at n = k / ln 100. Two digits will do.
u64 rarest_fault_caught(const Coverage& coverage) {
  const auto retraced = coverage.find(retraced_candidates);
  const u64 rarest = retraced == coverage.end() ? 0 : retraced->second * 100 / 461;
  u64 unit = 1;
  while (rarest / unit >= 100) unit *= 10;
  return rarest < 2 ? 0 : rarest / unit * unit;
}

std::string branch_reached(u32 branch, const std::string& name) {
  return text(branch_word, branch, reached_word, name);
}

std::string branch_compared(u32 branch) { return text(branch_word, branch, " compared"); }

BranchCoverage::BranchCoverage(const Coverage& coverage) {
  std::string previous;  // a moved source file gives a branch a second name, which sorts beside it
  for (const auto& [key, count] : coverage) {
    if (!key.starts_with(branch_word)) rest[key] = count;
    const std::size_t end = key.find(reached_word);
    if (!key.starts_with(branch_word) || end == std::string::npos) continue;
    if (std::exchange(previous, key.substr(0, end)) == previous) continue;
    ++reached;
    if (!coverage.contains(previous + " compared"))
      not_compared.push_back(key.substr(end + std::strlen(reached_word)));
  }
}

}  // namespace euler
