// A list that many threads append to, in no particular order.
#pragma once

#include <optional>

#include "euler/gpu/atomics.hpp"
#include "euler/gpu/buffer.hpp"

namespace euler {

// The kernel's end of a List. Past the capacity it only counts, so the host sees what was missed.
template <class T>
struct Appender {
  T* items;
  u64* count;
  u64 capacity;

  EULER_HD void push(const T& item) const {
    if (const u64 place = atomic_add(count, 1); place < capacity) items[place] = item;
  }
};

template <class T>
class List {
 public:
  List(Device& device, u64 capacity) : items_(device, capacity), count_(device, 1) {}

  // Empties the list for a new launch.
  Appender<T> start() {
    count_.fill_bytes(0);
    return {items_.data(), count_.data(), items_.size()};
  }

  // What was appended; nothing if it did not fit, and then the work must be redone in parts.
  std::optional<std::vector<T>> read() const {
    const u64 count = count_.get(0);
    if (count > items_.size()) return std::nullopt;
    return items_.read(0, count);
  }

 private:
  Buffer<T> items_;
  Buffer<u64> count_;
};

}  // namespace euler
