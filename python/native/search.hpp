// A search from Python, as a Problem like any other.
#pragma once

#include <thread>

#include "euler/cli/arguments.hpp"
#include "euler/python/native/interpreter.hpp"

namespace euler::python {

// What a Python caller gets back. All ranks get the same.
struct Findings {
  std::string report;
  std::string json;
  std::string rows;  // a line for each hit: its numbers, then its score. Or the total.
                     // For a generator's loop, its state_text()
};

struct Keywords {
  cli::SearchArguments arguments;
  std::optional<std::string> checkpoint;
  bool saves = true;
  bool same_function = false;
  bool is_plain = false;
};

// Without the GIL. Throws what euler::run throws.
Findings run_problem(const Problem& problem, u64 limit, const Keywords& keywords,
                     Interpreter& interpreter);

// Replaces the text by rank 0's, and returns whether this is rank 0. Without the GIL.
bool share_text(std::string& text, Interpreter& interpreter);

// It is made and destroyed with the GIL held, and run without it.
class Search {
 public:
  // `host` is a Host of euler/host.py. Throws BadInput.
  explicit Search(nanobind::handle host);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  // Throws what euler::run throws.
  Findings run(const Keywords& keywords);

  const Problem& problem() const { return problem_; }

 private:
  Interpreter& interpreter();  // of this thread
  std::unique_ptr<Solver> make_solver(Device& device);

  nanobind::handle host_;
  Domain domain_;
  std::shared_ptr<TurnAtPython> turn_ = std::make_shared<TurnAtPython>();
  Interpreter callers_;
  std::map<std::thread::id, Interpreter> others_;  // guarded by the turn
  std::vector<u64> tables_;
  bool has_host_compiler_;
  Problem problem_;
};

// Ends this process's part in an MPI job, if it has one. After a failure that ends the whole job.
void leave_ranks(bool has_failed);

}  // namespace euler::python
