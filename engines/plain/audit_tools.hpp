// What the parts of the audit of a user's search share; see inspector.hpp.
#pragma once

#include "euler/engines/plain/launcher.hpp"
#include "euler/engines/plain/window_check.hpp"
#include "euler/host/stopwatch.hpp"

namespace euler {

struct AuditTools {
  Device* device;
  const Function* function;
  FoldLauncher* launcher;
  WindowCheck check;

  double now() const { return device->working_seconds(); }

  // Runs some of a job's candidates again, with its sieves, as a search of their own.
  Folded launch(FoldJob job, const Strips& strips, Pass pass, Keep keep = Keep::values) const;

  // With the definition's last word, which for Python is CPython. Throws Disagreement.
  void compare(const WindowSample& sample) const;
};

}  // namespace euler
