// euler._native. Its types are in euler/_native.pyi.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cerrno>

#include "euler/cli/expression_command.hpp"
#include "euler/cli/output.hpp"
#include "euler/cli/saving.hpp"
#include "euler/gpu/diagnosis.hpp"
#include "euler/gpu/nvrtc.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/parse_number.hpp"
#include "euler/primes/functions.hpp"
#include "euler/python/native/search.hpp"
#include "euler/python/reference/evaluator.hpp"

namespace euler::python {

namespace nb = nanobind;
using namespace nb::literals;

namespace {

// Texts that may hold a file's name cross as bytes, since that need not be UTF-8.
nb::bytes as_bytes(const std::string& text) { return nb::bytes(text.data(), text.size()); }
std::string as_string(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

Keywords keywords_of(const nb::dict& given) {
  const auto words = [&](const char* name) {
    return nb::cast<std::optional<std::string>>(given[name]);
  };
  Keywords keywords{
      .arguments = {.verify = words("verify").value(),
                    .seed = words("seed"),
                    .no_mpi = !nb::cast<bool>(given["mpi"]),
                    .device = {.device = words("device").value(), .threads = words("threads")}},
      .checkpoint = {},
      .saves = nb::cast<bool>(given["saves"]),
      .same_function = nb::cast<bool>(given["same_function"]),
      .is_plain = words("algorithm") == "plain"};
  if (!given["checkpoint"].is_none())
    keywords.checkpoint = as_string(nb::cast<nb::bytes>(given["checkpoint"]));
  return keywords;
}

nb::tuple run_search(nb::handle host, const nb::dict& given) {
  const Keywords keywords = keywords_of(given);
  Search search(host);
  const Findings findings = without_gil([&] { return search.run(keywords); });
  return nb::make_tuple(findings.report, findings.json, findings.rows);
}

std::string compute(nb::handle listener, const std::string& name, const std::string& argument,
                    const nb::dict& given) {
  const Keywords keywords = keywords_of(given);
  const std::pair<Problem, u64> call = prime_function_at(name, BigInt::parse(argument).value());
  Interpreter interpreter(listener, {});
  return without_gil(
      [&] { return run_problem(call.first, call.second, keywords, interpreter).rows; });
}

// Rank 0's text, on every rank of an MPI job; and whether this is rank 0.
nb::tuple from_leader(nb::handle listener, const nb::bytes& own, bool with_mpi) {
  Interpreter interpreter(listener, {});
  std::string text = as_string(own);
  const bool leads = without_gil([&] { return !with_mpi || share_text(text, interpreter); });
  return nb::make_tuple(as_bytes(text), leads);
}

// For each candidate, the reference's value and trace, or None.
nb::list recompute(const nb::bytes& program, const nb::list& given) {
  std::vector<Candidate> candidates;
  for (const nb::handle numbers : given) candidates.push_back(to_candidate(numbers));
  const Evaluator evaluator(as_string(program));
  nb::list results;
  for (const auto& result : without_gil([&] { return evaluator.run(candidates, false); }))
    results.append(result ? nb::object(nb::make_tuple(as_integer(result->value), result->trace))
                          : nb::none());
  return results;
}

nb::dict constants_of(const Settings& settings) {
  nb::dict constants;
  for (const auto& [name, value] : settings) constants[as_bytes(name)] = as_integer(value);
  return constants;
}

nb::object host_for(const cli::ExpressionSearch& asked, nb::handle make_host) {
  nb::list values;
  for (const BigInt& end : asked.values) values.append(as_integer(end));
  nb::list without;
  for (const std::string& name : asked.passes_left_out) without.append(as_bytes(name));
  return make_host("keep"_a = asked.command, "expression"_a = as_bytes(asked.expression),
                   "constants"_a = constants_of(asked.constants), "over"_a = asked.over,
                   "start"_a = as_integer(asked.start), "limit"_a = as_integer(asked.limit),
                   "value_ends"_a = values, "names_checkpoint"_a = asked.names_checkpoint,
                   "algorithm"_a = asked.algorithm, "without"_a = without);
}

// As the keywords of print_terms() in euler/generators/command.py.
nb::dict terms_request(const cli::TermsArguments& given) {
  const auto number = [](const std::optional<std::string>& digits, const char* option) {
    return digits ? as_integer(parse_integer(*digits, option)) : nb::none();
  };
  nb::dict request;
  request["program"] = as_bytes(given.program);
  request["arguments"] = constants_of(cli::parse_settings(given.settings, cli::Names::keep_case));
  request["count"] = number(given.count, "--count");
  request["seconds"] = given.seconds;
  request["limit"] = number(given.limit, "--limit");
  request["offset"] = number(given.format.offset.value_or("1"), "--offset");
  request["form"] = given.format.bfile   ? "bfile"
                    : given.format.json  ? "json"
                    : given.format.quiet ? "quiet"
                                         : "report";
  request["algorithm"] = given.algorithm;
  request["device"] = given.device.device;
  request["verify"] = given.verify;
  request["threads"] = number(given.device.threads, "--threads");
  request["seed"] = number(given.seed, "--seed");
  if (given.checkpoint) cli::require_file_name("--checkpoint", *given.checkpoint);
  if (given.checkpoint) request["checkpoint"] = as_bytes(*given.checkpoint);
  if (given.no_checkpoint) request["checkpoint"] = false;
  request["same_function"] = given.same_function;
  request["mpi"] = !given.no_mpi;
  return request;
}

// It prints, and handles Ctrl-C, for itself. Returns the exit code, or raises what `make_host`
// does. For `euler terms`, it only returns the request.
nb::object run_command_line(const std::vector<nb::bytes>& command_line, nb::handle make_host) {
  static std::vector<std::string> words;
  words.resize(command_line.size());
  std::ranges::transform(command_line, words.begin(), as_string);
  std::vector<char*> argv(words.size());
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  program_invocation_name = argv.front();  // messages name the command that prints a checkpoint

  std::exception_ptr raised;
  const auto handle = [&](const cli::ExpressionSearch& asked, const cli::RunProblem& run) {
    try {
      const nb::object host = host_for(asked, make_host);
      if (asked.explains) cli::print(nb::cast<std::string>(host.attr("method_text")()));
      if (asked.shows_ir) cli::print(nb::cast<std::string>(host.attr("ir_text")()));
      if (asked.shows_cpp) cli::print(nb::cast<std::string>(host.attr("cpp_text")()));
      if (asked.explains || asked.shows_ir || asked.shows_cpp) return;
      const auto device = nb::cast<std::string>(host.attr("usable_device")(asked.device));
      Search search(host);
      without_gil([&] { run(search.problem(), device); });
    } catch (const nb::python_error&) {
      raised = std::current_exception();
    }
  };
  nb::object request;
  const auto keep = [&](const cli::TermsArguments& given) { request = terms_request(given); };
  const int exit_code =
      cli::run_program(static_cast<int>(argv.size()), argv.data(), "euler", "",
                       [&](CLI::App& app) { cli::add_expression_commands(app, handle, keep); });
  if (raised) std::rethrow_exception(raised);
  return request.is_valid() ? request : nb::int_(exit_code);
}

nb::bytes compile_for_card(const std::string& source, const std::vector<std::string>& options,
                           int compute_capability, bool is_hurried) {
  const gpu::NvrtcProduct product = without_gil([&] {
    return gpu::compile_with_nvrtc({.source = source,
                                    .file_name = "function.cu",
                                    .options = options,
                                    .compute_capability = compute_capability,
                                    .is_hurried = is_hurried});
  });
  if (!product.image) throw CannotRun("NVRTC could not compile the function:\n" + product.log);
  return as_bytes(*product.image);
}

void raise_failure(const std::exception_ptr& thrown, void* type) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    PyErr_SetObject(static_cast<PyObject*>(type),
                    nb::make_tuple(error.exit_code(), as_bytes(error.what())).ptr());
  }
}

void define(nb::module_& module) {
  gpu::set_why_no_gpu_code(EULER_WHY_NO_GPU_CODE);
  PyObject* failure = PyErr_NewException("euler._native.Failure", nullptr, nullptr);
  module.attr("Failure") = nb::handle(failure);
  nb::register_exception_translator(raise_failure, failure);

  module.attr("version") = EULER_VERSION;
  nb::list widths;
  for (u32 rung = 0; rung <= top_rung; ++rung) widths.append(Ladder::bits_at(rung));
  module.attr("widths") = nb::tuple(widths);
  module.def("run", run_search);
  module.def("compute", compute);
  module.def("recompute", recompute);
  module.def("is_expression_command",
             [](const nb::bytes& word) { return cli::is_expression_command(as_string(word)); });
  module.def("run_command", run_command_line);
  module.def("from_leader", from_leader);
  module.def("state_folder", [] { return as_bytes(cli::state_folder()); });
  module.def("leave_ranks", leave_ranks);
  module.def("compile_for_card", compile_for_card);
  module.def("nvrtc_names",
             [] { return gpu::nvrtc_names(without_gil(gpu::inspect_platform).driver_version); });
  module.def("nvrtc_obstacle", gpu::nvrtc_obstacle);
  module.def("has_card",
             [] { return without_gil(gpu::inspect_platform).obstacle == gpu::Obstacle::none; });
}

}  // namespace
}  // namespace euler::python

NB_MODULE(_native, module) { euler::python::define(module); }  // NOLINT: nanobind's own names
