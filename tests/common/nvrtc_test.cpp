// The arithmetic must compile while the program runs, where there is no standard library.
#include "euler/gpu/nvrtc.hpp"

#include <set>

#include "euler/tests/support/test.hpp"

namespace euler::test {

TEST_CASE("the driver decides which NVRTC serves, and the message says how to get it") {
  CHECK(gpu::nvrtc_names(13'000) == std::vector<std::string>{"libnvrtc.so.13", "libnvrtc.so.12"});
  CHECK(gpu::nvrtc_names(12'040) == std::vector<std::string>{"libnvrtc.so.12"});
  CHECK_CONTAINS(gpu::missing_nvrtc_text(12'040), "needs the NVRTC of CUDA 12");
  CHECK_CONTAINS(gpu::missing_nvrtc_text(12'040), "run: pip install nvidia-cuda-nvrtc-cu12");
}

TEST_CASE("common/ compiles under NVRTC" * doctest::skip(gpu::nvrtc_obstacle().has_value())) {
  const std::set<std::string> for_the_host{"big_int", "multiples", "polynomial", "textbook_factors",
                                           "textbook_residues"};
  std::string source;
  for (const auto& entry :
       std::filesystem::directory_iterator(build_folder() / "include/euler/common")) {
    if (entry.path().extension() == ".hpp" && !for_the_host.contains(entry.path().stem()))
      source += "#include \"euler/common/" + entry.path().filename().string() + "\"\n";
  }
  source += R"(
    using namespace euler;
    template <class Int>
    __global__ void kernel(u64* out) {
      const Int n(threadIdx.x + 1);
      const Modulo<Int> ring(n);
      *out = to_u64(divisor_sum(n) + digit_sum(n) + isqrt(next_prime(n)) + power(ring(2), n).value());
    }
    template __global__ void kernel<Checked64>(u64*);
    template __global__ void kernel<Checked128>(u64*);
  )";
  const gpu::NvrtcProduct product =
      gpu::compile_with_nvrtc({.source = source,
                               .file_name = "common.cu",
                               .options = {"-I" + (build_folder() / "include").string(),
                                           // As for a search: generic lambdas need it.
                                           "--device-as-default-execution-space"},
                               .compute_capability = 75});
  CHECK_MESSAGE(product.image.has_value(), product.log);
}

}  // namespace euler::test
