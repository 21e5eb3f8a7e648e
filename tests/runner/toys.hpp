// Cheap problems, and the small tools that the runner's tests share.
#pragma once

#include "euler/tests/support/command.hpp"
#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {

// Enough for several slices.
inline constexpr u64 toy_limit = 400'000;

inline constexpr Keep every_keep[] = {Keep::maximum, Keep::minimum,   Keep::records, Keep::sum,
                                      Keep::count,   Keep::first_hit, Keep::all_hits};

// Scattered values. Sums pass 2^128, and hits are rare and come late.
u128 toy_value(Keep keep, u64 n);

// All three of its solvers run on one thread.
Problem toy(Keep keep = Keep::sum);

// The toy, with a tuned solver that computes another value.
Problem toy_solved_as(Keep keep, const std::function<u128(u64 n)>& value);

// The same problem with a tuned solver that cannot be sliced.
Problem in_one_piece(Problem problem);

// The result, found without the runner.
Result toy_result(Keep keep, u64 limit = toy_limit);

// A run on one CPU thread.
RunReport run_on_cpu(const Problem& problem, const RunOptions& options,
                     const Observer& observer = {});

// Appends each note to `notes`, a line each.
Observer noting(std::string& notes);

// Acts as Ctrl-C once the first slice is merged, and returns the message with which the run stops.
std::string run_one_slice(const Problem& problem, const RunOptions& options,
                          Observer observer = {});

void write_file(const std::filesystem::path& path, const std::string& text);

// The text with the first `part`, which must be there, replaced.
std::string replaced(std::string text, const std::string& part, const std::string& by);

// The value of the first field of this name in a line of JSON, without quotes.
std::string json_field(const std::string& json, const std::string& name);

// Shell lines that start `command` as process $pid, and wait until it has changed `file` or ended.
std::string start_and_await_save(const std::string& command, const std::filesystem::path& file);

// While it lives, a write fails as on a full disk.
class FullDisk {
 public:
  FullDisk();
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk();

 private:
  u64 old_limit_;
};

}  // namespace euler::test
