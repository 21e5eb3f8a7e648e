// Every failure has a type, and the type decides the exit code.
#pragma once

#include <stdexcept>
#include <string>

namespace euler {

class Error : public std::exception {
 public:
  Error(int exit_code, std::string message) : exit_code_(exit_code), message_(std::move(message)) {}

  int exit_code() const { return exit_code_; }
  const char* what() const noexcept override { return message_.c_str(); }

  // For a caller that knows more, such as what became of the work so far.
  void append(const std::string& more) { message_ += more; }

 private:
  int exit_code_;
  std::string message_;
};

// Two computations of the same thing differ, so neither is reported.
struct Disagreement : Error {
  explicit Disagreement(const std::string& message) : Error(1, message) {}
};

struct BadInput : Error {
  explicit BadInput(const std::string& message) : Error(2, message) {}
};

// The device, the memory, a file or a candidate stands in the way.
struct CannotRun : Error {
  explicit CannotRun(const std::string& message) : Error(3, message) {}
};

// A type of its own, since the CPU may have room where the card has none.
struct OutOfMemory : CannotRun {
  using CannotRun::CannotRun;
};

// A call to a card has failed. Another card may still do the work.
struct CardFailure : CannotRun {
  using CannotRun::CannotRun;
};

// A candidate whose value cannot be had in any integers, as after a division by zero. All that
// precedes it can still be found.
struct CandidateFault : CannotRun {
  CandidateFault(unsigned long faulty_rank, const std::string& message)
      : CannotRun(message), rank(faulty_rank) {}

  unsigned long rank;
};

struct Interrupted : Error {
  explicit Interrupted(const std::string& message = "interrupted") : Error(130, message) {}
};

}  // namespace euler
