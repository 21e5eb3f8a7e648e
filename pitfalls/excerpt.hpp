// The code that a lesson shows, cut from the sources that were compiled into this program.
//
// A passage starts at a comment line such as "// faulty: wrap-32 wrap-64" and ends at "// end".
#pragma once

#include <string>
#include <vector>

#include "euler/pitfalls/lesson.hpp"

namespace euler::pitfalls {

using Lines = std::vector<std::string>;

// The lesson's passages, without their indentation.
Lines excerpt(const Lesson& lesson, Version version);

// Both texts merged: "- " starts a line of the first only, "+ " one of the second only.
Lines difference(const Lines& before, const Lines& after);

}  // namespace euler::pitfalls
