# The tools of scripts/build-wheels. Each is the oldest that serves, since a user's may not be older:
# glibc for the wheel's tag, g++ for the archives that `euler new` links, and CUDA for the driver.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - ccache
  - cli11
  - cmake>=3.26
  - cuda-cudart-static
  - cuda-nvcc
  - cuda-nvtx-dev
  - cuda-version=12.9 # the first that knows sm_120 too
  - fmt
  - gxx_linux-64=11
  - libboost-devel
  - ninja
  - nlohmann_json
  - patchelf
  - pip
  - python=3.12
  - sysroot_linux-64=2.28
