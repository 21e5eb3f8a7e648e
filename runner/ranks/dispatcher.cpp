#include "euler/runner/ranks/dispatcher.hpp"

#include <utility>

#include "euler/host/errors.hpp"
#include "euler/runner/ranks/patience.hpp"

namespace euler {
namespace {

template <class Type>
bool failed_with(const Request& request) {
  return request.exit_code == Type("").exit_code();
}

std::exception_ptr failure_of(const Request& request) {
  const std::string message = request.origin + ": " + request.failure;
  if (failed_with<Disagreement>(request)) return std::make_exception_ptr(Disagreement(message));
  if (failed_with<BadInput>(request)) return std::make_exception_ptr(BadInput(message));
  if (failed_with<Interrupted>(request)) return std::make_exception_ptr(Interrupted(message));
  return std::make_exception_ptr(CannotRun(message));
}

}  // namespace

Dispatcher::Dispatcher(Ranks& ranks, const Job& job, SliceQueue& queue)
    : ranks_(&ranks),
      queue_(&queue),
      at_work_(ranks.placement().ranks - 1),
      thread_([this, job](const std::stop_token& stop) {
        try {
          serve(stop, job);
        } catch (...) {
          fail(std::current_exception());
        }
      }) {}

void Dispatcher::serve(const std::stop_token& stop, const Job& job) {
  for (int rank = 1; rank < ranks_->placement().ranks; ++rank)
    ranks_->send(rank, pack(std::optional(job)));
  for (Patience patience; at_work_ > 0 && !stop.stop_requested(); answer_waiting_ranks()) {
    if (const std::optional<Message> message = ranks_->try_receive()) {
      accept(message->from, unpack<Request>(message->bytes));
      patience = {};
    } else {
      patience.nap();
    }
  }
}

void Dispatcher::accept(int rank, Request request) {
  for (const std::string& note : request.notes) {
    const std::scoped_lock lock(mutex_);
    if (noted_.insert(note).second) notes_.push_back(request.origin + ": " + note);
  }
  const bool failed = request.exit_code != 0;
  if (failed) {
    --at_work_;
  } else {
    waiting_[rank] = request.wanted;
  }
  // A slice that cannot be run waits for its turn: a hit before it may yet end the search.
  const bool had_slice = !request.report.range.empty() || !request.report.fault.empty();
  if (had_slice && (!failed || failed_with<CannotRun>(request))) {
    queue_->deliver(
        {std::move(request.report), rank, request.origin, failed ? failure_of(request) : nullptr});
  } else if (failed) {
    fail(failure_of(request), failed_with<Disagreement>(request));
  }
}

void Dispatcher::answer_waiting_ranks() {
  std::erase_if(waiting_, [this](const auto& entry) {
    const auto& [rank, wanted] = entry;
    std::optional<Slice> slice = queue_->take(rank, wanted);
    if (!slice && !queue_->exhausted()) return false;
    if (!slice) --at_work_;
    ranks_->send(rank, pack(std::move(slice)));
    return true;
  });
}

void Dispatcher::fail(const std::exception_ptr& failure, bool is_disagreement) {
  const std::scoped_lock lock(mutex_);
  if (!failure_ || is_disagreement) failure_ = failure;
  has_disagreement_ = has_disagreement_ || is_disagreement;
}

void Dispatcher::relay_disagreement() {
  const std::scoped_lock lock(mutex_);
  if (has_disagreement_) std::rethrow_exception(failure_);
}

void Dispatcher::relay(const Observer& observer) {
  const std::scoped_lock lock(mutex_);
  for (const std::string& note : std::exchange(notes_, {})) observer.note(note);
  if (failure_) std::rethrow_exception(failure_);
}

void Dispatcher::finish(const Observer& observer) {
  queue_->close();
  thread_.join();
  relay(observer);
}

}  // namespace euler
