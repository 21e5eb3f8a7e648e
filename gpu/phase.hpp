#pragma once

namespace euler::gpu {

// Names a stretch of the run in a profiler's timeline, as an NVTX range.
class Phase {
 public:
  explicit Phase(const char* name) { begin(name); }
  Phase(const Phase&) = delete;
  Phase& operator=(const Phase&) = delete;
  ~Phase() { end(); }

 private:
  static void begin(const char* name);
  static void end();
};

}  // namespace euler::gpu
