#include "euler/runner/ranks/messages.hpp"

#include <nlohmann/json.hpp>

// How each type is written and read. The lists of fields serve both directions.
namespace nlohmann {

template <class T>
struct adl_serializer<std::optional<T>> {
  static void to_json(json& to, const std::optional<T>& from) { to = from ? json(*from) : json(); }
  static void from_json(const json& from, std::optional<T>& to) {
    to = from.is_null() ? std::nullopt : std::optional(from.get<T>());
  }
};

}  // namespace nlohmann

namespace euler {

using Tree = nlohmann::json;

// A slice may have a quarter of a million hits, which are far quicker as one text.
void to_json(Tree& to, const Result& from) {
  to = {to_string(from.total), hit_lines(from.hits)};
  for (const BigInt& sum : from.sums) to.push_back(to_string(sum));
}

void from_json(const Tree& from, Result& to) {
  to.total = BigInt::parse(from.at(0).get<std::string>()).value();
  std::string_view lines = from.at(1).get_ref<const std::string&>();
  take_hit_lines(lines, to.hits);
  for (std::size_t i = 2; i < from.size(); ++i)
    to.sums.push_back(BigInt::parse(from[i].get<std::string>()).value());
}

void to_json(Tree& to, const Digest& from) {
  to = {from.hash, low_half(from.value_sum), high_half(from.value_sum)};
}

void from_json(const Tree& from, Digest& to) {
  to = {from.at(0), u128{from.at(2).get<u64>()} << 64 | from.at(1).get<u64>()};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Range, begin, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Orders, algorithm, verify, most_full_seconds, seed,
                                   save_interval)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stage, candidates, way, high_end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, request, orders, stage)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Slice, range, before, frontier)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Widenings, to_rung, to_big_int, host_seconds, met_probable_prime)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, result, visited, skipped, counted, digest, widened)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timing, setup_seconds, kernel_seconds, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timings, solver, plain, reference_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RankShare, on_gpu, device_name, threads, candidates, ordinal)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SliceReport, range, solver, plain, reference, audited, timings,
                                   seconds, share, fault)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, origin, notes, wanted, report, exit_code, failure)

std::string request_text(const Scope& scope) {
  const Problem& problem = *scope.problem;
  std::string request =
      text(problem.id, " ", problem.user ? problem.user->fingerprint : "", " ",
           to_string(scope.goal.keep), " ", problem.limit.in_full(scope.question.limit), " ",
           scope.ranks, " ", static_cast<u8>(scope.domain.kind), " ", scope.plan);
  for (const Axis& axis : scope.domain.axes)
    request += text(" ", axis.first, "+", axis.step, "*", axis.count);
  for (const i64 item : scope.domain.items) request += text(" ", item);
  return text(request, " ", settings_text(scope.question.settings), " ", scope.tables);
}

template <class Content>
std::string pack(Content content) {
  std::string bytes;
  Tree::to_cbor(Tree(content), bytes);
  return bytes;
}

template <class Content>
Content unpack(const std::string& bytes) {
  try {
    Content content;
    nlohmann::adl_serializer<Content>::from_json(Tree::from_cbor(bytes), content);
    return content;
  } catch (const std::exception&) {
    throw CannotRun("a message from another rank makes no sense; do all run the same build?");
  }
}

template std::string pack(std::optional<Job>);
template std::string pack(std::optional<Slice>);
template std::string pack(Request);
template std::optional<Job> unpack(const std::string&);
template std::optional<Slice> unpack(const std::string&);
template Request unpack(const std::string&);

}  // namespace euler
