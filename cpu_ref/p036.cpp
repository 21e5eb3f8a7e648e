#include "euler/cpu_ref/p036.hpp"

#include <bitset>

namespace euler::cpu_ref {
namespace {

std::string in_binary(u64 n) {
  const std::string padded = std::bitset<64>(n).to_string();
  return padded.substr(padded.find('1'));
}

// How far a text and its reversal agree.
u64 mirrored_length(const std::string& text) {
  return std::mismatch(text.begin(), text.end(), text.rbegin()).first - text.begin();
}

bool is_palindrome(const std::string& text) { return mirrored_length(text) == text.size(); }

}  // namespace

Outcome double_palindrome(u64 n) {
  const bool counts = is_palindrome(std::to_string(n)) && is_palindrome(in_binary(n));
  return counts ? Outcome{1, n} : Outcome{};
}

std::vector<Hit> near_double_palindromes(Range window) {
  // Texts of equal length compare as their numbers do.
  const std::string lowest = std::to_string(window.begin);
  const std::string highest = std::to_string(window.end - 1);
  const u64 half_length = (lowest.size() + 1) / 2;
  const u64 last_half = std::stoull(highest.substr(0, half_length));
  std::vector<Hit> found;
  for (u64 half = std::stoull(lowest.substr(0, half_length)); half <= last_half; ++half) {
    const std::string front = std::to_string(half);
    const std::string back(front.rbegin(), front.rend());
    const std::string palindrome = front + back.substr(lowest.size() % 2);
    if (palindrome < lowest || palindrome > highest) continue;
    const u64 n = std::stoull(palindrome);
    const u64 mirrored = mirrored_length(in_binary(n));
    if (mirrored >= half_length) found.push_back({n, mirrored});
  }
  return found;
}

}  // namespace euler::cpu_ref
