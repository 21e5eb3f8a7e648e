// `euler check` on kernels that stay inside the checker's memory.

#include "euler/checker/card/card_build.hpp"
#include "euler/gpu/nvrtc.hpp"
#include "euler/model/registry.hpp"
#include "euler/tests/checker/support.hpp"

namespace euler::test {
namespace {

using namespace checker;

const char* const sound_store = "if (i < count) out[i] = steps(first + i);";

TEST_CASE("a correct kernel passes, with its speed and the edge where it fails") {
  const Fields fields = judged("14", kernel_with_solve(sound_store), "--limit 3e4");
  CHECK(fields.at("verdict") == "correct");
  CHECK(fields.at("first_wrong") == "null");
  CHECK(std::stod(fields.at("speed/seconds")) > 0);
  CHECK(std::stod(fields.at("speed/plain_seconds")) > 0);
  CHECK(fields.at("edge_failure/input") == "12327829503");
  CHECK(fields.at("edge_failure/got") == "576");
  CHECK(fields.at("edge_failure/expected") == "543");
  CHECK_CONTAINS(fields.at("edge_failure/cause"), "does not fit in an unsigned 64-bit integer");
}

TEST_CASE("a file as people really save it works, from a copy of the program") {
  const TemporaryFolder top;
  const auto folder = top.path() / "my \"new\" kernel's, $HOME";
  std::filesystem::create_directory(folder);
  std::filesystem::copy(build_folder() / "euler", folder / "euler");
  write_text(folder / "step.cuh",
             "__device__ inline unsigned __int128 step(unsigned __int128 x) {\r\n"
             "  return x % 2 ? 3 * x + 1 : x / 2;\r\n}\r\n");
  write_text(folder / "a \"b\\.cu",
             "\xef\xbb\xbf#include <stdio.h>\r\n#include <cstdint>\r\n#include <cuda_runtime.h>\r\n"
             "#include \"step.cuh\"\r\n// d\xc3\xa9j\xc3\xa0, \xe9, and no __shared__ memory\r\n"
             "extern \"C\" __global__ void solve(uint64_t* __restrict__ out, const uint64_t first,"
             " std::uint64_t count) {\r\n"
             "  for (uint64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count;\r\n"
             "       i += gridDim.x * blockDim.x) {\r\n"
             "    if (i == 0) printf(\"chatter\\n\");\r\n    out[i] = 0;\r\n"
             "    for (unsigned __int128 x = first + i; x > 1; x = step(x)) ++out[i];\r\n"
             "  }\r\n}  // no newline");
  const Finished finished = shell("TMPDIR= " + shell_word(folder / "euler") + " check 14 " +
                                  shell_word(folder / "a \"b\\.cu") + " --limit 100 --device " +
                                  (on_gpu() ? "gpu" : "cpu"));
  CHECK_MESSAGE(finished.exit_code == 0, finished.out, finished.err);
  CHECK_CONTAINS(finished.out, "Verdict  correct");
  CHECK_CONTAINS(finished.out, "up to 18446744073709551557");
  CHECK((finished.out.find("emulation") == std::string::npos) == on_gpu());
  CHECK(finished.out.find("chatter") == std::string::npos);
}

TEST_CASE("a float kernel is mended by exact numbers") {
  const Fields fields = judged("14", kernel_with_value(R"(
    ull count = 0;
    for (float x = n; x > 1 && count < 5000; ++count) x = (ull)x % 2 ? 3 * x + 1 : x / 2;
    return count;)"));
  CHECK(fields.at("verdict") == "wrong_value");
  CHECK(fields.at("first_wrong") == (on_gpu() ? "28287" : "20895"));
  CHECK(fields.at("got") != fields.at("expected"));
  CHECK(fields.at("pitfall") == "float-collatz");
  CHECK_CONTAINS(fields.at("cause"), "which a float rounds to");
  CHECK_CONTAINS(fields.at("cause"), "With long double");
}

TEST_CASE("a parity taken through int is told from an int that wraps") {
  const Fields fields = judged("14", kernel_with_value(R"(
    ull count = 0;
    for (double x = n; x > 1 && count < 5000; ++count) x = int(x) % 2 ? 3 * x + 1 : x / 2;
    return count;)"));
  CHECK(fields.at("verdict") == "wrong_value");
  CHECK(fields.at("pitfall") == "int-cast");
  if (on_gpu()) CHECK(fields.at("first_wrong") == "113383");
}

TEST_CASE("products that wrap in problem 48 are recognised") {
  const Fields fields = judged("48", kernel_with_value(R"(
    ull power = 1;
    for (ull base = n; n != 0; n /= 2, base = base * base % 10000000000)
      if (n % 2) power = power * base % 10000000000;
    return power;)"));
  CHECK(fields.at("first_wrong") == "16");
  CHECK(fields.at("pitfall") == "wrap-64");
}

TEST_CASE("a kernel that ignores first is caught within a range of one launch") {
  const Fields fields =
      judged("14", kernel_with_solve("if (i < count) out[i] = steps(i + 1);"), "--limit 50");
  CHECK(fields.at("verdict") == "wrong_value");
  CHECK_CONTAINS(fields.at("cause"), "with `out[i] = steps(i + first)` in place of");
}

TEST_CASE("an element that no thread writes is found") {
  const Fields fields = judged(
      "14", kernel_with_solve("out[threadIdx.x % count] = steps(first + threadIdx.x % count);"));
  CHECK(fields.at("verdict") == "unwritten");
  CHECK(fields.at("first_wrong") == "257");
  CHECK_CONTAINS(fields.at("cause"), "Only the first block");
}

TEST_CASE("spare threads write into the guard zone") {
  const Fields fields = judged("14", kernel_with_solve("out[i] = steps(first + i);"));
  CHECK(fields.at("verdict") == "out_of_bounds");
  CHECK(fields.at("first_wrong") == "1001");
  CHECK(fields.at("pitfall") == "grid-overshoot");
}

TEST_CASE("the template compiles, and is told that it computes nothing") {
  const Fields fields = judged("26", shell("euler check 26 --template").out);
  CHECK(fields.at("verdict") == "wrong_value");
  CHECK(fields.at("first_wrong") == "3");
  CHECK_CONTAINS(fields.at("cause"), "Every value is 0");
}

TEST_CASE("a compile error names its cause") {
  const auto cause_of = [](const std::string& source) {
    const Fields fields = judged("14", source);
    CHECK(fields.at("verdict") == "compile_error");
    return fields.at("cause") + fields.at("log");
  };
  const std::string typo = cause_of("\n\n__device__ int f(int) { return no_such_name; }  // \xe9");
  CHECK_CONTAINS(typo, "Line 3 does not compile");
  CHECK_CONTAINS(typo, "no_such_name");
  CHECK_CONTAINS(typo, on_gpu() ? "kernel.cu(3)" : "kernel.cu:3");
  CHECK_CONTAINS(cause_of("__global__ void k() {}\nint main() { k<<<1, 1>>>(); }"),
                 "whole program");
  CHECK_CONTAINS(cause_of(kernel_with_solve("out[i + threadIdx] = 0;")), "Write threadIdx.x");
  CHECK_CONTAINS(cause_of("__global__ void collatz() {}"), "no function named solve");
  CHECK_CONTAINS(cause_of("extern \"C\" __global__ void solve(int* out, int first, int count) {}"),
                 "wrong signature");
  CHECK_CONTAINS(cause_of("using W = unsigned long long; __global__ void solve(W*, W, W) {}"),
                 "lacks extern \"C\"");
}

TEST_CASE("a kernel that no card could run does not pass in emulation") {
  const Fields fields = judged("14", "#include <map>\n" + kernel_with_value(R"(
    std::map<ull, ull> memo;
    return memo[n];)"));
  CHECK(fields.at("verdict") == "compile_error");
  CHECK(fields.at("line") == (on_gpu() ? "6" : "5"));  // nvcc objects to its use
}

TEST_CASE("shared memory needs its barrier") {
  const auto with = [](const std::string& barrier) {
    return judged("14",
                  kernel_with_solve(R"(
      __shared__ ull base;
      if (threadIdx.x == 0) base = first;)" +
                                    barrier + R"(
      if (i < count) out[i] = steps(base + i);)"),
                  "--limit 2000");
  };
  CHECK(with("__syncthreads();").at("verdict") == "correct");
  const Fields fields = with("");
  CHECK(fields.at("verdict") == "wrong_value");
  CHECK_CONTAINS(fields.at("cause"), "with no __syncthreads() between them");
}

TEST_CASE("a wrong index, and a stride that is never used, are pointed out") {
  const Fields index = judged("14", kernel_with_solve(R"(
    const ull j = threadIdx.x + blockDim.x + blockIdx.x;
    if (j < count) out[j] = steps(first + j);)"));
  // A card's launch is large enough to show that threads share an index, so it needs no edit.
  CHECK_CONTAINS(index.at("cause"),
                 on_gpu() ? "The usual index is blockIdx.x * blockDim.x + threadIdx.x"
                          : "with `threadIdx.x + blockDim.x * blockIdx.x` in place of");

  const Fields stride = judged("14", kernel_with_solve(R"(
    for (ull j = i; j < count; j += gridDim.x * blockDim.x) out[i] = steps(first + i);)"),
                               "--limit 200");
  CHECK(stride.at("verdict") == "correct");
  CHECK_CONTAINS(stride.at("notes/0"), "fails with fewer threads than count");
}

TEST_CASE("what only a card can run is refused in emulation, by name") {
  const Finished finished = check_source("14", kernel_with_solve(R"(
    ull n;
    asm("add.u64 %0, %1, %2;" : "=l"(n) : "l"(first), "l"(i));
    if (i < count) out[i] = steps(n);)"),
                                         "--limit 100 --json");
  CHECK(finished.exit_code == (on_gpu() ? 0 : 3));
  CHECK_CONTAINS(on_gpu() ? finished.out : finished.err, "inline PTX");
}

TEST_CASE("bad input is refused with its cause") {
  const auto refusal = [](const std::string& arguments) {
    const Finished finished = shell("euler check " + arguments);
    CHECK(finished.exit_code == 2);
    CHECK(finished.out.empty());
    return finished.err;
  };
  CHECK_CONTAINS(refusal("14 absent.cu"), "cannot read 'absent.cu': No such file");
  CHECK_CONTAINS(refusal("14 ."), "Is a directory");
  CHECK_CONTAINS(refusal("14 <(printf '\\xff\\xfea\\0')"), "UTF-16");
  CHECK_CONTAINS(refusal("14 <(printf 'a\\0')"), "not a text file");
  CHECK_CONTAINS(refusal("14"), "--template");
  CHECK_CONTAINS(refusal("14 a.cu --limit 1"), "at least 2");
  CHECK_CONTAINS(refusal("14 a.cu --timeout 0"), "--timeout");

  CHECK_CONTAINS(refusal("absent.cu"), "cannot read 'absent.cu'");
  CHECK_CONTAINS(refusal("<(echo 'int f(int n) { return n; }')"), "has no main()");
  CHECK_CONTAINS(refusal("a.cu --limit 9"), "need a problem's number");
  CHECK_CONTAINS(refusal("<(echo 'int main() { int n; scanf(\"%d\", &n); }') </dev/null"),
                 "reads its standard input");

  const Finished no_compiler =
      shell("CXX=no-such-compiler euler check 14 <(euler check 14 --template) --device cpu");
  CHECK(no_compiler.exit_code == 3);
  CHECK_CONTAINS(no_compiler.err, "cannot start 'no-such-compiler'");
}

TEST_CASE("each problem with values has a template, which NVRTC compiles where it is installed") {
  const TemporaryFolder folder;
  for (const Problem& problem : all_problems()) {
    CAPTURE(problem.id);
    const Finished starter = shell("euler check --template " + problem.id);
    CHECK(starter.exit_code == (problem.has_value_per_number() ? 0 : 2));
    if (!problem.has_value_per_number()) continue;
    CHECK_CONTAINS(starter.out, problem.value.name);
    if (gpu::nvrtc_obstacle()) continue;
    write_text(folder.path() / "starter.cu", starter.out);
    const Source source = read_source(folder.path() / "starter.cu");
    CHECK(compile_for_card(source, find_subject(source, ""), 80).image.has_value());
  }
}

}  // namespace
}  // namespace euler::test
