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

Dispatcher::Dispatcher(Ranks& ranks, const Job& job, SliceQueue& queue, Mailbox& mailbox)
    : ranks_(&ranks),
      queue_(&queue),
      mailbox_(&mailbox),
      at_work_(ranks.placement().ranks - 1),
      thread_([this, job](const std::stop_token& stop) {
        try {
          serve(stop, job);
        } catch (...) {
          mailbox_->fail(std::current_exception());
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
  for (const std::string& note : request.notes) mailbox_->note(request.origin, note);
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
    mailbox_->fail(failure_of(request), failed_with<Disagreement>(request));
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

void Dispatcher::finish() {
  queue_->close();
  thread_.join();
}

}  // namespace euler
