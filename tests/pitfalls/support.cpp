#include "euler/tests/pitfalls/support.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

namespace euler::test {

Fields fields_of(const std::string& json) {
  const nlohmann::json flat = nlohmann::json::parse(json).flatten();
  Fields fields;
  for (const auto& [path, value] : flat.items())
    fields[path.substr(1)] = value.is_string() ? value.get<std::string>() : value.dump();
  return fields;
}

Finished euler_on_device(const std::string& arguments) {
  return shell("euler " + arguments + (on_gpu() ? " --device gpu" : " --device cpu"));
}

Fields run_lesson(const std::string& name) {
  const Finished finished = euler_on_device("pitfall --json " + name);
  REQUIRE_MESSAGE(finished.exit_code == 0, finished.err);
  return fields_of(finished.out);
}

std::string kernel_with_value(const std::string& body) {
  return "typedef unsigned long long ull;\n__device__ ull value(ull n) {\n" + body + "\n}\n" +
         kernel_with_solve("if (i < count) out[i] = value(first + i);");
}

std::string kernel_with_solve(const std::string& body) {
  return R"(
typedef unsigned long long ull;
__device__ ull steps(ull n) {
  ull count = 0;
  for (; n > 1 && count < 5000; ++count) n = n % 2 ? 3 * n + 1 : n / 2;
  return count;
}
extern "C" __global__ void solve(ull* out, ull first, ull count) {
  const ull i = (ull)blockIdx.x * blockDim.x + threadIdx.x;
)" + body +
         "\n}\n";
}

void write_text(const std::filesystem::path& path, const std::string& text) {
  std::ofstream(path, std::ios::binary) << text;
}

Finished check_source(const std::string& problem, const std::string& source,
                      const std::string& options) {
  const TemporaryFolder folder;
  const auto path = folder.path() / "kernel.cu";
  write_text(path, source);
  return euler_on_device("check " + problem + " " + shell_word(path) + " " + options);
}

Fields judged(const std::string& problem, const std::string& source, const std::string& options) {
  const Finished finished = check_source(problem, source, "--json " + options);
  REQUIRE_MESSAGE(!finished.out.empty(), finished.err);
  Fields fields = fields_of(finished.out);
  CHECK(finished.exit_code == (fields.at("verdict") == "correct" ? 0 : 1));
  CHECK(fields.at("emulation") == (on_gpu() ? "false" : "true"));
  return fields;
}

}  // namespace euler::test
