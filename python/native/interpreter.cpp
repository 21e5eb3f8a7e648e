#include "euler/python/native/interpreter.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <bit>
#include <cstring>

#include "euler/common/traced.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/interrupt.hpp"
#include "euler/host/text.hpp"
#include "euler/runner/search_state.hpp"

namespace euler::python {

namespace nb = nanobind;

namespace {

nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

std::string bytes_in(nb::handle object) {
  const auto bytes = nb::cast<nb::bytes>(object);
  return {bytes.c_str(), bytes.size()};
}

Polynomial polynomial_of(nb::handle form) {
  Polynomial sum;
  u32 exponent = 0;
  for (const nb::handle coefficient : form.attr("coefficients"))
    sum = sum + power(Polynomial::x(), Constant(exponent++)) * to_big_int(coefficient);
  return sum;
}

}  // namespace

// By halves, since Python refuses to write a very long number in decimal.
BigInt to_big_int(nb::handle integer) {
  int overflow = 0;
  const long long word = PyLong_AsLongLongAndOverflow(integer.ptr(), &overflow);
  if (word == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  if (overflow == 0) return word;
  const u64 half = nb::cast<u64>(integer.attr("bit_length")()) / 2;
  const nb::object high = integer >> nb::int_(half);
  return (to_big_int(high) << half) + to_big_int(integer - (high << nb::int_(half)));
}

Candidate to_candidate(nb::handle numbers) {
  if (nb::len(numbers) > most_items) throw nb::value_error("a candidate has too many numbers");
  Candidate candidate{.size = 0};
  for (const nb::handle number : numbers)
    candidate.numbers[candidate.size++] = static_cast<i128>(to_big_int(number).low_bits());
  return candidate;
}

nb::object to_python(i128 number) {
  if (number == static_cast<i64>(number)) return nb::int_(static_cast<i64>(number));
  return (nb::int_(static_cast<i64>(number >> 64)) << nb::int_(64)) + nb::int_(low_half(number));
}

nb::object as_integer(const BigInt& number) {
  if (number.bits() < 128) return to_python(static_cast<i128>(number.low_bits()));
  return (as_integer(number >> 64) << nb::int_(64)) + as_integer(number & max_u64);
}

std::string state_text(const SearchState& state, u64 left_out) {
  std::string lines = std::to_string(state.frontier);
  for (const BigInt& sum : state.result.sums) lines += " " + to_string(sum);
  return lines + "\n" + hit_lines(std::span(state.result.hits).subspan(left_out));
}

Interpreter::Interpreter(nb::handle host, const Domain& domain, std::shared_ptr<TurnAtPython> turn)
    : turn_(std::move(turn)),
      host_(host),
      function_(nb::getattr(host, "function", nb::none())),
      takes_one_tuple_(domain.kind == Domain::Kind::permutations),
      sum_count_(nb::cast<u32>(nb::getattr(host, "sum_count", nb::int_(0)))),
      stopping_score_(to_big_int(nb::getattr(host, "stopping_score", nb::int_(0)))) {
  if (nb::cast<bool>(nb::getattr(host, "has_residues", nb::bool_(false))))
    modular_ = evaluator_of(bytes_in(host.attr("reference_program")));
}

Evaluator Interpreter::evaluator_of(std::string_view program) {
  if (sum_count_ == 0) return Evaluator(program);
  return Evaluator(program, [this](u64 rank) { return ledger_.at(rank, sum_count_); });
}

// The host keeps the exception, to raise it once the engine has saved its work and returned.
template <class Call>
auto Interpreter::with_gil(const Call& call) {
  const nb::gil_scoped_acquire gil;
  try {
    return call();
  } catch (const nb::python_error& error) {
    if (turn_->is_callers()) {
      host_.attr("failure") = error.value();
      turn_->interrupt_other();
    }
    if (!error.matches(PyExc_Exception)) throw Interrupted();
    throw CannotRun(nb::str(error.value()).c_str());
  }
}

template <class Call>
auto Interpreter::in_python(const Call& call) {
  const auto turn = turn_->take([this] { heed_signals(); });
  return with_gil(call);
}

template <class Call>
auto Interpreter::in_function(const Call& call) {
  return in_python([&] {
    try {
      return call();
    } catch (const nb::python_error& error) {
      if (!error.matches(PyExc_Exception)) throw;
      fault_ = nb::cast<std::string>(host_.attr("blame")(error.value()));
      throw ArithmeticFault(Fault::out_of_domain, fault_.c_str());
    }
  });
}

nb::tuple Interpreter::numbers_of(const Candidate& candidate) {
  const nb::object numbers = checked(PyTuple_New(candidate.size));
  for (u32 i = 0; i < candidate.size; ++i)
    PyTuple_SetItem(numbers.ptr(), i, to_python(candidate.numbers[i]).release().ptr());
  return nb::borrow<nb::tuple>(numbers);
}

nb::tuple Interpreter::arguments(const Candidate& candidate, int making) const {
  if (sum_count_ > 0) {
    const SumsAround around = ledger_.at(candidate.rank, sum_count_);
    nb::list sums;
    for (u32 i = 0; i < sum_count_; ++i)
      sums.append(nb::make_tuple(as_integer(around.before[i]), as_integer(around.after[i])));
    host_.attr("set_sums")(sums, making);
  }
  return takes_one_tuple_ ? nb::make_tuple(numbers_of(candidate)) : numbers_of(candidate);
}

Outcome Interpreter::outcome_as_written(const Candidate& candidate) {
  return in_function([&] {
    nb::object value = checked(PyObject_CallObject(function_.ptr(), arguments(candidate).ptr()));
    if (PyLong_Check(value.ptr()) == 0) value = host_.attr("as_integer")(value);
    const BigInt number = to_big_int(value);
    return Outcome{number, number};
  });
}

BigInt Interpreter::term(const Candidate& candidate, u32 sum) {
  return in_function([&] {
    const nb::tuple given = arguments(candidate, static_cast<int>(sum));
    const nb::object value = checked(PyObject_CallObject(function_.ptr(), given.ptr()));
    return to_big_int(host_.attr("as_integer")(value));
  });
}

u64 Interpreter::trace_as_written(const Candidate& candidate) {
  return in_function([&] {
    trace_of_this_thread() = 0;
    for (const nb::handle number : host_.attr("trace")(arguments(candidate)))
      euler::trace(to_big_int(number).low_bits());
    return trace_of_this_thread();
  });
}

// These need not be in the search's range, so one that the reference cannot finish is left out.
u64 Interpreter::check_small_candidates() {
  std::vector<Candidate> candidates;
  in_python([&] {
    for (const nb::handle each : host_.attr("small_candidates")())
      candidates.push_back(to_candidate(each));
  });
  u64 count = 0;
  double seconds = 0;
  for (const Candidate& candidate : candidates) {
    const Stopwatch stopwatch;
    const auto [result, is_too_large] = modular_->run_alone(candidate, {});
    if (result && !is_too_large) {
      if (result->value != outcome_as_written(candidate).value ||
          result->trace != trace_as_written(candidate)) {
        throw Disagreement(
            text("at ", BigInt(candidate.numbers[0]),
                 ", the function with its modulus pushed inward differs from the one as written; "
                 "--without-pass residues leaves it as it is"));
      }
      ++count;
    }
    if (count > 1) seconds += stopwatch.seconds();  // the first imports modules
    if (seconds > 0.01 || stopwatch.seconds() > 0.9) break;
  }
  return count;
}

std::optional<Recomputed> Interpreter::stand_in(const Candidate& candidate) {
  if (!modular_) return std::nullopt;
  auto [result, is_too_large] = modular_->run_alone(candidate, [this] { heed_signals(); });
  if (!result || !is_too_large) return std::nullopt;
  if (!has_checked_small_) after_small_checks(check_small_candidates());
  has_checked_small_ = true;
  return result;
}

Outcome Interpreter::outcome(const Candidate& candidate) {
  const std::optional<Recomputed> modular = stand_in(candidate);
  return modular ? Outcome{modular->value, modular->value} : outcome_as_written(candidate);
}

u64 Interpreter::trace(const Candidate& candidate) {
  const std::optional<Recomputed> modular = stand_in(candidate);
  return modular ? modular->trace : trace_as_written(candidate);
}

double Interpreter::seconds_with(u64 count) const {
  constexpr double least_each = 3e-6;
  const double each = seconds_taken_over_ / static_cast<double>(max<u64>(taken_over_, 64));
  return seconds_taken_over_ + static_cast<double>(count) * std::max(each, least_each);
}

Interpreter::Widths Interpreter::widths() {
  return in_python([&] {
    return Widths{nb::cast<u32>(host_.attr("first_bits")),
                  nb::cast<u32>(host_.attr("possible_bits")),
                  nb::cast<double>(host_.attr("patience"))};
  });
}

u32 Interpreter::bits_needed(const std::vector<Candidate>& sample) {
  return in_python([&] {
    u32 bits = 0;
    for (const Candidate& each : sample)
      bits = max(bits, nb::cast<u32>(host_.attr("bits_needed")(arguments(each))));
    return bits;
  });
}

Outcome Interpreter::take_over(const Candidate& candidate) {
  const Stopwatch stopwatch;
  Outcome result = outcome(candidate);
  if (taken_over_ > 0) seconds_taken_over_ += stopwatch.seconds();
  if (std::has_single_bit(++taken_over_))
    in_python([&] { host_.attr("explain_fall_back")(arguments(candidate), taken_over_); });
  return result;
}

void Interpreter::in_turn(u64 count, const std::function<void(u64)>& task) {
  if (count == 0) return;
  const auto turn = turn_->take([this] { heed_signals(); });
  const nb::gil_scoped_acquire gil;
  for (u64 i = 0; i < count; ++i) task(i);
}

std::string Interpreter::build(u32 bits, const char* role, int compute_capability) {
  return in_python([&] { return bytes_in(host_.attr("build")(bits, role, compute_capability)); });
}

Tuning Interpreter::tuning() {
  return in_python([&] {
    const nb::object found = host_.attr("stages");
    Tuning tuning;
    for (const nb::handle form : found.attr("primes"))
      tuning.primes.push_back({polynomial_of(form), nb::cast<u32>(form.attr("divisor"))});
    for (const nb::handle form : found.attr("factored"))
      tuning.factored.push_back(polynomial_of(form));
    tuning.applied = nb::cast<std::vector<std::string>>(host_.attr("applied"));
    tuning.least_seconds = nb::cast<double>(found.attr("least_seconds"));
    tuning.has_lean_build = nb::cast<bool>(found.attr("only_looks_up"));
    tuning.tests_primality = nb::cast<bool>(host_.attr("tests_primality"));
    tuning.pauses = !found.attr("function").attr("pausing").is_none();
    const nb::object screen = found.attr("screen");
    if (screen.is_none()) return tuning;
    tuning.most_passing = nb::cast<double>(screen.attr("most_passing"));
    tuning.screen_only_tests = nb::cast<bool>(screen.attr("only_tests"));
    tuning.repays_on_cpu = nb::cast<bool>(screen.attr("repays_on_cpu"));
    tuning.asks_ahead = nb::cast<bool>(screen.attr("asks_ahead"));
    tuning.screen_says = nb::cast<std::string>(screen.attr("says"));
    return tuning;
  });
}

std::string Interpreter::reference_program() {
  return in_python([&] { return bytes_in(host_.attr("reference_program")); });
}

std::vector<std::string> Interpreter::branches() {
  return in_python([&] { return nb::cast<std::vector<std::string>>(host_.attr("branches")); });
}

std::string Interpreter::probes_program(u32 bits) {
  return in_python(
      [&] { return bytes_in(host_.attr("probes")(bits).attr("reference_program")()); });
}

std::vector<Candidate> Interpreter::probes_cases(u32 bits) {
  const std::string bytes =
      in_python([&] { return bytes_in(host_.attr("probes")(bits).attr("cases")()); });
  constexpr u32 numbers = 4;
  std::vector<Candidate> cases(bytes.size() / (numbers * sizeof(i128)), {.size = numbers});
  for (std::size_t i = 0; i < cases.size(); ++i)
    std::memcpy(cases[i].numbers.data(), &bytes[i * numbers * sizeof(i128)],
                numbers * sizeof(i128));
  return cases;
}

std::string Interpreter::describe_probe(u32 bits, const Candidate& probe) {
  return in_python([&] {
    return nb::cast<std::string>(host_.attr("probes")(bits).attr("describe")(numbers_of(probe)));
  });
}

void Interpreter::heed_signals() {
  stop_if_interrupted();  // the command line has a handler of its own
  if (!turn_->is_callers() || since_signals_.seconds() < 0.05) return;
  with_gil([] {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  });
  since_signals_ = {};
}

Observer Interpreter::observer() {
  Observer observer{
      .note =
          [this](const std::string& text) {
            in_python([&] { host_.attr("note")(nb::bytes(text.data(), text.size())); });
          },
      .progress =
          [this](const Progress& progress) {
            in_python([&] { host_.attr("progress")(progress.done, progress.expected); });
          },
      .waiting = [this] { heed_signals(); }};
  if (stopping_score_ == 0) return observer;
  observer.has_enough = [this, told = std::make_shared<u64>()](const SearchState& state) {
    const std::string news = state_text(state, std::exchange(*told, state.result.hits.size()));
    return in_python([&] { return nb::cast<bool>(host_.attr("has_enough")(news)); });
  };
  return observer;
}

}  // namespace euler::python
