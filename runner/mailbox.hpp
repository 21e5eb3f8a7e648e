// What other workers have to tell the thread that leads a search, beside their slices.
#pragma once

#include <exception>
#include <mutex>
#include <set>
#include <utility>

#include "euler/runner/options.hpp"

namespace euler {

// Any thread may use it.
class Mailbox {
 public:
  // A text is passed on once, whoever else has it too.
  void note(const std::string& origin, const std::string& text) {
    const std::scoped_lock lock(mutex_);
    if (noted_.insert(text).second) notes_.push_back(origin + ": " + text);
  }

  // A failure that cannot wait for its slice's turn.
  void fail(const std::exception_ptr& failure, bool is_disagreement = false) {
    const std::scoped_lock lock(mutex_);
    if (!failure_ || is_disagreement) failure_ = failure;
    has_disagreement_ = has_disagreement_ || is_disagreement;
  }

  // Passes on the notes, and throws the failure.
  void relay(const Observer& observer) {
    std::unique_lock lock(mutex_);
    const std::vector<std::string> notes = std::exchange(notes_, {});
    const std::exception_ptr failure = failure_;
    lock.unlock();  // the observer may have to wait for another worker
    for (const std::string& note : notes) observer.note(note);
    if (failure) std::rethrow_exception(failure);
  }

  void relay_disagreement() {
    const std::scoped_lock lock(mutex_);
    if (has_disagreement_) std::rethrow_exception(failure_);
  }

 private:
  std::mutex mutex_;
  std::set<std::string> noted_;
  std::vector<std::string> notes_;
  std::exception_ptr failure_;
  bool has_disagreement_ = false;
};

}  // namespace euler
