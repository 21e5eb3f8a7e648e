// The part of search.hpp that needs no template.
#pragma once

#include "euler/model/problem.hpp"

namespace euler {

// What a user says about a search besides its definition.
struct Search {
  std::string title;
  Keep keep = Keep::maximum;

  // For Keep::least: the values to look for, such as over::range(1, 101). By default, all.
  std::optional<over::Progression> values{};

  u64 first = 1;  // the candidates are first <= n < limit, unless the definition names others
  u64 default_limit = 1'000'000;
  u64 max_limit = max_u64;

  // The value of n by another method. Several threads call it at once. If empty, the definition's
  // `reference` stands in, or else its own function on big integers.
  std::function<BigInt(const BigInt& n)> reference{};
};

namespace detail {

// What the compiler found out about a definition.
struct DefinitionFacts {
  bool names_candidates = false;
  bool is_of_numbers = true;
  bool has_reference = false;
  bool score_takes_limit = false;
  bool keeps_bool = false;
};

Problem make_problem(const Search& search, Compiled compiled, DefinitionFacts facts);

struct SearchBuild {
  const char* name;
  const char* fingerprint;            // of the program's sources, their own headers and its macros
  const char* version_2_fingerprint;  // the same without the files of target_sources()
  const char* why_no_gpu_code;
};

// Named so that the linker tells a project without euler_add_search() what it lacks.
extern const SearchBuild defined_by_euler_add_search;

int run_search_program(int argc, char** argv, const std::function<Problem()>& make,
                       const SearchBuild& build);

}  // namespace detail
}  // namespace euler
