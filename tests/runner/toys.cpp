#include "euler/tests/runner/toys.hpp"

#include <sys/resource.h>

#include <csignal>
#include <fstream>
#include <utility>

namespace euler::test {
namespace {

SolverFactory solver_of(Keep keep, const std::function<u128(u64)>& value) {
  return [=](Device& /*device*/, u64 limit) {
    return make_reference_solver(each_value(value), {}, keep, limit, true, 1);
  };
}

class OnePiece : public Solver {
 public:
  explicit OnePiece(std::unique_ptr<Solver> real) : real_(std::move(real)) {}
  Tally search(const Slice& slice) override { return real_->search(slice); }
  u64 least_slice(u64 /*begin*/) const override { return max_u64; }

 private:
  std::unique_ptr<Solver> real_;
};

u64 exchange_file_size_limit(u64 bytes) {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const u64 old = std::exchange(limit.rlim_cur, bytes);
  setrlimit(RLIMIT_FSIZE, &limit);
  return old;
}

}  // namespace

u128 toy_value(Keep keep, u64 n) {
  if (keep == Keep::first_hit || keep == Keep::all_hits)
    return n > 100'000 && scramble(n) % 9973 == 0 ? n : 0;
  return keep == Keep::sum ? u128{scramble(n)} << 60 : scramble(n) % 100'000'007;
}

Problem toy(Keep keep) {
  const auto value = [keep](u64 n) { return toy_value(keep, n); };
  Problem problem{.id = "toy", .title = "Toy", .keep = keep, .reference = each_value(value)};
  problem.reference.cost = [](u64 /*n*/) { return 1e-5; };
  problem.plain.solver = solver_in(problem) = solver_of(keep, value);
  return problem;
}

Problem toy_solved_as(Keep keep, const std::function<u128(u64 n)>& value) {
  Problem problem = toy(keep);
  solver_in(problem) = solver_of(keep, value);
  return problem;
}

Problem in_one_piece(Problem problem) {
  solver_in(problem) = [real = solver_in(problem)](Device& device, u64 limit) {
    return std::make_unique<OnePiece>(real(device, limit));
  };
  return problem;
}

Result toy_result(Keep keep, u64 limit) {
  Result result;
  for (u64 n = 1; n < limit; ++n) result.add(keep, {n, toy_value(keep, n)});
  return result;
}

RunReport run_on_cpu(const Problem& problem, const RunOptions& options, const Observer& observer) {
  Machine cpu({.kind = DeviceChoice::Kind::cpu, .threads = 1}, observer);
  return run(problem, options, cpu, observer);
}

Observer noting(std::string& notes) {
  return {.note = [&notes](const std::string& text) { notes += text + "\n"; }};
}

std::string run_one_slice(const Problem& problem, const RunOptions& options, Observer observer) {
  observer.progress = [](const Progress& /*progress*/) { throw Interrupted(); };
  return message_of<Interrupted>([&] { run_on_cpu(problem, options, observer); });
}

void write_file(const std::filesystem::path& path, const std::string& text) {
  std::ofstream(path) << text;
}

std::string replaced(std::string text, const std::string& part, const std::string& by) {
  REQUIRE(text.find(part) != std::string::npos);
  return text.replace(text.find(part), part.size(), by);
}

std::string json_field(const std::string& json, const std::string& name) {
  const std::size_t at = json.find('"' + name + "\":");
  REQUIRE_MESSAGE(at != std::string::npos, "no ", name, " in: ", json);
  const std::size_t begin = json.find_first_not_of("\" ", at + name.size() + 3);
  return json.substr(begin, json.find_first_of("\",}", begin) - begin);
}

std::string start_and_await_save(const std::string& command, const std::filesystem::path& file) {
  const std::string text = "\"$(cat " + shell_word(file) + " 2>/dev/null)\"";
  return "before=" + text + "\n" + command + " & pid=$!\n" +
         "while kill -0 $pid 2>/dev/null && [ \"$before\" = " + text + " ]; do sleep 0.01; done\n";
}

// A few bytes still fit, so that a write is cut off in the middle.
FullDisk::FullDisk() : old_limit_(exchange_file_size_limit(100)) { std::signal(SIGXFSZ, SIG_IGN); }

FullDisk::~FullDisk() { exchange_file_size_limit(old_limit_); }

}  // namespace euler::test
