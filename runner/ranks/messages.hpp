// What ranks say to each other.
//
//   rank 0                      another rank
//   Job                 ---->
//                       <----   Request
//   Slice               ---->
//                       <----   Request, with the slice's report; and so on, until
//   no Slice            ---->
//   the next Job, or none
#pragma once

#include "euler/runner/run.hpp"

namespace euler {

struct Job {
  std::string request;  // see request_text
  Orders orders;
  std::optional<Stage> stage{};
};

// All that two ranks must have been asked alike, in order to work on the same search.
std::string request_text(const Scope& scope);

struct Request {
  std::string origin;  // "rank 2 on node7"
  std::vector<std::string> notes{};
  u64 wanted = 0;        // candidates
  SliceReport report{};  // of the slice just done, if any
  // A rank that has failed asks for no more.
  int exit_code = 0;
  std::string failure{};
};

// For optional<Job>, optional<Slice> and Request. They travel as CBOR.
template <class Content>
std::string pack(Content content);

template <class Content>
Content unpack(const std::string& bytes);

}  // namespace euler
