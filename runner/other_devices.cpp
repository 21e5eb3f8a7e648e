#include "euler/runner/other_devices.hpp"

#include "euler/host/interrupt.hpp"
#include "euler/runner/ranks/patience.hpp"

namespace euler {

std::string leaving_text(const std::exception& cause) {
  return text("it leaves its work to the other devices: ", cause.what());
}

OtherDevices::OtherDevices(const std::vector<DeviceChoice>& choices, const Scope& scope,
                           const Orders& orders, SliceQueue& queue, Mailbox& mailbox)
    : scope_(&scope),
      orders_(orders),
      queue_(&queue),
      mailbox_(&mailbox),
      at_work_(choices.size()) {
  for (const DeviceChoice& choice : choices) {
    threads_.emplace_back([this, rank = static_cast<int>(threads_.size()) + 1,
                           choice](const std::stop_token& stop) { take_part(stop, rank, choice); });
  }
}

// All hear of it before the first is waited for.
OtherDevices::~OtherDevices() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

void OtherDevices::take_part(const std::stop_token& stop, int rank, const DeviceChoice& choice) {
  stop_token_of_this_thread() = stop;
  try {
    solve_slices(rank, choice);
  } catch (const Disagreement& error) {
    mailbox_->fail(std::make_exception_ptr(Disagreement(text(choice.name(), ": ", error.what()))),
                   true);
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch)
    // The search is over, or its leader is interrupted too.
  } catch (const std::exception& error) {
    mailbox_->note(choice.name(), leaving_text(error));
  }
  queue_->give_back(rank);
  --at_work_;
}

void OtherDevices::solve_slices(int rank, const DeviceChoice& choice) {
  const Observer observer{
      .note = [&](const std::string& note) { mailbox_->note(choice.name(), note); }};
  Scope scope = *scope_;
  scope.question.ledger = std::make_shared<Ledger>();  // it holds the sums of one slice
  Machine machine(choice, observer);
  Worker worker(scope, orders_, machine, observer);
  // Even once the queue is empty, another device may give a slice back.
  for (Patience patience;; stop_if_interrupted()) {
    if (const std::optional<Slice> slice = queue_->take(rank, worker.wanted())) {
      queue_->deliver({worker.solve(*slice), rank, choice.name()});
      patience = {};
    } else {
      patience.nap();
    }
  }
}

}  // namespace euler
