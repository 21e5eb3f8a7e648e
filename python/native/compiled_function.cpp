#include "euler/python/native/compiled_function.hpp"

#include <array>
#include <filesystem>
#include <fstream>

#include "euler/gpu/buffer.hpp"
#include "euler/gpu/card.hpp"
#include "euler/python/native/climber.hpp"
#include "euler/python/native/hard_cases.hpp"
#include "euler/python/native/loaded_code.hpp"
#include "euler/python/reference/evaluator.hpp"

namespace euler::python {
namespace {

class CompiledFunction : public Function {
 public:
  CompiledFunction(Device& device, Interpreter& interpreter, std::span<const u64> tables)
      : device_(&device),
        interpreter_(&interpreter),
        climber_(interpreter),
        tables_(device, tables),
        stop_(device, 1) {
    stop_.set(0, 0);
    build_for({climber_.first_rung()});
  }

  void fold(Pass pass, const FoldJob& job) const override {
    heed_signals();
    build_for(pass).fold(pass.name().c_str(), context(), job, stop_.data(),
                         [this] { heed_signals(); });
  }

  u32 first_rung() const override { return climber_.first_rung(); }

  // To ask what they need is part of compiling.
  u32 next_rung(Pass pass, u64 count, const OneOfThem& one) const override {
    const Stopwatch stopwatch;
    const u32 rung = climber_.next_rung(pass, count, one);
    device_->setup_seconds += stopwatch.seconds();
    return rung;
  }

  Outcome exact(const Candidate& candidate) const override {
    return interpreter_->take_over(candidate);
  }

  Outcome second_opinion(const Candidate& candidate) const override {
    return interpreter_->outcome(candidate);
  }

  Tuning tuning() const override { return interpreter_->tuning(); }

  u32 sum_count() const override { return interpreter_->sum_count(); }
  Ledger* ledger() const override { return &interpreter_->ledger(); }

  BigInt term(const Candidate& candidate, u32 sum) const override {
    return interpreter_->term(candidate, sum);
  }

  bool stops_at(const BigInt& score) const override { return interpreter_->stops_at(score); }

  bool has_trace() const override { return true; }
  u64 trace(const Candidate& candidate) const override { return interpreter_->trace(candidate); }

  QuickReference quick_reference() const override {
    const auto evaluator = interpreter_->evaluator_of(interpreter_->reference_program());
    return [evaluator](std::span<const Candidate> candidates, const std::atomic<bool>& stop) {
      std::vector<std::optional<Recomputation>> all;
      all.reserve(candidates.size());
      for (const std::optional<Recomputed>& each : evaluator.run(candidates, stop))
        all.push_back(each ? std::optional<Recomputation>({{each->value, each->value}, each->trace})
                           : std::nullopt);
      return all;
    };
  }

  std::vector<std::string> branches() const override { return interpreter_->branches(); }

  // The verdict belongs to the compiled file, so it is kept beside it, and counts as set-up.
  u64 probe(u32 rung) const override {
    if (std::exchange(is_probed_[rung], true)) return 0;
    const Stopwatch stopwatch;
    const u32 bits = Ladder::bits_at(rung);
    const std::string path = interpreter_->build(bits, "probes", compute_capability());
    const auto verdict = std::filesystem::path(path).replace_extension(".probed.code");
    u64 count = 0;
    if (!path.empty() && !(std::ifstream(verdict) >> count)) {
      const auto code = load_code(*device_, path, "euler_probe");
      count = try_hard_cases(*device_, *interpreter_, bits,
                             [&](const Windows& windows, Probe* probes, u64 size) {
                               code->probe(context(), windows, probes, size, stop_.data());
                             });
      std::ofstream(verdict) << count << '\n';
    }
    device_->setup_seconds += stopwatch.seconds();
    return count;
  }

  bool is_interpreted() const override { return true; }
  void heed_signals() const override { interpreter_->heed_signals(); }

  void share_out(int /*threads*/, u64 count, const std::function<void(u64)>& task) const override {
    interpreter_->in_turn(count, task);
  }

 private:
  Context context() const { return {tables_.data(), stop_.data()}; }

  int compute_capability() const {
    return device_->is_gpu() ? device_->card().info().compute_capability : 0;
  }

  const LoadedCode& build_for(Pass pass) const {
    auto& code = builds_[pass.rung][static_cast<u8>(pass.role)];
    if (code) return *code;
    const Stopwatch stopwatch;
    constexpr Array<const char*, 4> roles{"real", "traced", "screen", "lean"};
    const char* role = roles[static_cast<u8>(pass.role)];
    code = load_code(*device_, interpreter_->build(pass.bits(), role, compute_capability()),
                     "euler_fold");
    device_->setup_seconds += stopwatch.seconds();
    return *code;
  }

  Device* device_;
  Interpreter* interpreter_;
  mutable Climber climber_;
  Buffer<u64> tables_;
  Buffer<u32> stop_;
  // For each role.
  mutable std::array<std::array<std::unique_ptr<const LoadedCode>, 4>, Ladder::count> builds_;
  mutable std::array<bool, Ladder::count> is_probed_{};
};

}  // namespace

std::shared_ptr<const Function> compiled_function(Device& device, Interpreter& interpreter,
                                                  std::span<const u64> tables) {
  return std::make_shared<const CompiledFunction>(device, interpreter, tables);
}

}  // namespace euler::python
