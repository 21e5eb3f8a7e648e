// What a definition's constructor can ask for:
//
//   struct Niven {
//     Constant base;
//     explicit Niven(Setup& setup) : base(setup.parameter("base", 10)) {}
//     ...
#pragma once

#include "euler/common/guards.hpp"
#include "euler/gpu/buffer.hpp"
#include "euler/model/problem.hpp"

namespace euler {

// It owns the tables, so it lives as long as the definition does.
class Setup {
 public:
  Setup(Device& device, Question question) : device_(&device), question_(std::move(question)) {}

  // The value that `--set` gave for this name, in either case, or else `otherwise`. Domain: below
  // 2^64 in size.
  Constant parameter(const std::string& as_written, const BigInt& otherwise);

  // A definition that reads the limit cannot extend a finished search.
  Constant limit() {
    dependencies_.reads_limit = true;
    return Constant(question_.limit);
  }

  template <NarrowInteger T>
  Table<T> table(std::vector<T> numbers) {
    u64& hash = dependencies_.tables;
    hash = scramble(hash + numbers.size() + 1);
    for (const T number : numbers) hash = scramble(hash + static_cast<u64>(number));
    const auto on_host = std::make_shared<const std::vector<T>>(std::move(numbers));
    memory_.push_back(on_host);
    if (!device_->is_gpu()) return {on_host->data(), on_host->data(), on_host->size()};
    const auto on_device = std::make_shared<const Buffer<T>>(*device_, *on_host);
    memory_.push_back(on_device);
    return {on_host->data(), on_device->data(), on_host->size()};
  }

  Device& device() const { return *device_; }
  const Question& question() const { return question_; }
  const Dependencies& dependencies() const { return dependencies_; }

 private:
  Device* device_;
  Question question_;
  Dependencies dependencies_;
  std::vector<std::shared_ptr<const void>> memory_;
};

}  // namespace euler
