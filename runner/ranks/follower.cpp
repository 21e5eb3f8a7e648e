#include "euler/runner/ranks/follower.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "euler/host/errors.hpp"
#include "euler/host/interrupt.hpp"
#include "euler/runner/ranks/messages.hpp"
#include "euler/runner/ranks/patience.hpp"

namespace euler {
namespace {

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

Scope scope_of(const Job& job, std::span<const Task> tasks) {
  for (const auto& [problem, options] : tasks) {
    if (!job.request.starts_with(problem->id + " ")) continue;
    Scope scope =
        job.stage ? Scope::of_stage(*problem, options.limit, *job.stage) : Scope(*problem, options);
    if (request_text(scope) == job.request) return scope;
  }
  throw BadInput(
      "its program or arguments are not those of rank 0; pass --no-mpi if the processes are meant "
      "to work alone");
}

class Follower {
 public:
  Follower(Ranks& ranks, DeviceChoice choice)
      : ranks_(&ranks),
        request_{.origin = fmt::format("rank {} on {}", ranks.placement().rank, host_name())},
        observer_{.note = [this](const std::string& text) { request_.notes.push_back(text); }} {
    // The card starts while rank 0 starts its own; a failure is told with the first job.
    try {
      machine_.emplace(choice, observer_);
    } catch (const Error&) {
      no_machine_ = std::current_exception();
    }
  }

  void serve(std::span<const Task> tasks) {
    while (const std::optional<Job> job = receive<Job>()) {
      try {
        work(*job, scope_of(*job, tasks));
      } catch (const Error& error) {
        report_failure(error);
      } catch (const std::exception& error) {
        report_failure(CannotRun(error.what()));
      }
    }
  }

 private:
  void work(const Job& job, const Scope& scope) {
    if (no_machine_) std::rethrow_exception(no_machine_);
    Worker worker(scope, job.orders, *machine_, observer_);
    while (const std::optional<Slice> slice = ask_for(worker.wanted())) {
      request_.report.range = slice->range;  // for a failure to name
      stop_if_interrupted();
      request_.report = worker.solve(*slice);
    }
  }

  std::optional<Slice> ask_for(u64 wanted) {
    request_.wanted = wanted;
    send_request();
    return receive<Slice>();
  }

  void report_failure(const Error& error) {
    request_.exit_code = error.exit_code();
    request_.failure = error.what();
    send_request();
  }

  void send_request() {
    Request next{.origin = request_.origin};
    ranks_->send(0, pack(std::exchange(request_, std::move(next))));
  }

  template <class Content>
  std::optional<Content> receive() {
    for (const Patience patience;; patience.nap()) {
      if (const std::optional<Message> message = ranks_->try_receive())
        return unpack<std::optional<Content>>(message->bytes);
    }
  }

  Ranks* ranks_;
  Request request_;  // the next one, as far as it is known
  Observer observer_;
  std::optional<Machine> machine_;
  std::exception_ptr no_machine_;
};

}  // namespace

void follow(Ranks& ranks, std::span<const Task> tasks, DeviceChoice choice) {
  allow_for_stopping(3);  // a rank that ends too soon takes rank 0 with it, before that has saved
  Follower(ranks, choice).serve(tasks);
}

void dismiss(Ranks& ranks) {
  for (int rank = 1; rank < ranks.placement().ranks; ++rank)
    ranks.send(rank, pack(std::optional<Job>()));
}

}  // namespace euler
