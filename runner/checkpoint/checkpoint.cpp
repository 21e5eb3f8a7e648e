#include "euler/runner/checkpoint/checkpoint.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <boost/crc.hpp>
#include <nlohmann/json.hpp>

namespace euler {
namespace {

// Integers are strings, since many readers hold JSON numbers as doubles.
using Json = nlohmann::ordered_json;

constexpr int version = 3;
constexpr auto format_name = "euler checkpoint";

// Taken without white space, so that a file survives CRLF line ends and a change of indentation.
std::string crc_of(const Json& json) {
  const std::string text = json.dump();
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:08x}", crc.checksum());
}

constexpr Array<const char*, 7> kind_names{"naturals",     "primes",    "progression", "product",
                                           "combinations", "multisets", "permutations"};

std::string digest_text(const SearchState& state) { return fmt::format("{:016x}", state.digest()); }

BigInt number(const Json& digits) { return BigInt::parse(digits.get<std::string>()).value(); }
i128 small_number(const Json& digits) { return static_cast<i128>(number(digits).low_bits()); }

Json axis_json(const Axis& axis) {
  return {to_string(axis.first), to_string(axis.step), std::to_string(axis.count)};
}

Axis read_axis(const Json& json) {
  return {small_number(json.at(0)), small_number(json.at(1)), to_u64(number(json.at(2)))};
}

Json domain_json(const Domain& domain) {
  Json json{{"kind", kind_names[static_cast<u8>(domain.kind)]},
            {"end", std::to_string(domain.ranks.end)}};
  for (u32 i = 0; i < domain.size && !domain.rank_is_candidate(); ++i) {
    if (domain.kind == Domain::Kind::permutations) {
      json["items"].push_back(std::to_string(domain.items[i]));
    } else {
      json["ranges"].push_back(axis_json(domain.axes[i]));
    }
  }
  return json;
}

Domain read_domain(const Json& json) {
  const std::string kind = json.at("kind");
  const auto* name = std::find(kind_names.begin(), kind_names.end(), kind);
  const Json ranges = json.value("ranges", Json::array());
  const Json items = json.value("items", Json::array());
  if (name == kind_names.end() || ranges.size() > most_axes || items.size() > most_items)
    throw std::runtime_error("its candidates are of no known kind");
  Domain domain{static_cast<Domain::Kind>(name - kind_names.begin()),
                {0, to_u64(number(json.at("end")))}};
  if (!domain.rank_is_candidate()) domain.size = ranges.size() + items.size();
  for (u32 i = 0; i < ranges.size(); ++i) domain.axes[i] = read_axis(ranges[i]);
  for (u32 i = 0; i < items.size(); ++i) domain.items[i] = static_cast<i64>(small_number(items[i]));
  return domain;
}

SearchState read_state(const Json& json, u64 first, const files::Path& hits_file) {
  SearchState state;
  state.frontier = to_u64(number(json.at("frontier")));
  const Json& verification = json.at("verification");
  state.fully_compared = to_u64(number(verification.at("fully_compared")));
  state.unverified = to_u64(number(verification.at("unverified")));
  for (const auto& audit : verification.at("audited").items())
    state.audited[audit.key()] = to_u64(number(audit.value()));

  const Json& result = json.at("result");
  state.result.total = number(result.at("total"));
  for (const Json& hit : result.at("hits"))
    state.result.hits.push_back({to_u64(number(hit.at(0))), number(hit.at(1))});
  for (const Json& sum : result.value("sums", Json::array()))
    state.result.sums.push_back(number(sum));
  if (result.contains("earlier_hits")) {
    state.earlier = std::make_shared<HitLog>();
    read_hit_lines(files::Descriptor(hits_file, O_RDONLY, "read"),
                   to_u64(number(result.at("earlier_hits").at("bytes"))),
                   [&](std::span<const Hit> hits) { state.earlier->append(hits); });
  }
  if (u128{first} + state.fully_compared + state.unverified > state.frontier ||
      result.at("digest") != digest_text(state)) {
    throw std::runtime_error(state.earlier
                                 ? "they do not fit the hits in '" + hits_file.string() + "'"
                                 : "they contradict each other");
  }
  return state;
}

Checkpoint read_fields(const Json& json, const files::Path& hits_file) {
  Checkpoint checkpoint{.problem = json.at("problem"),
                        .fingerprint = json.at("fingerprint"),
                        .limit = number(json.at("limit")),
                        .first = to_u64(number(json.at("first"))),
                        .version = json.at("version")};
  if (checkpoint.version > 1) {
    checkpoint.keep = json.at("keep");
    if (json.contains("values")) checkpoint.values = read_axis(json.at("values"));
    for (const auto& entry : json.at("parameters").items())
      checkpoint.parameters[entry.key()] = number(entry.value());
    checkpoint.domain = read_domain(json.at("candidates"));
  }

  if (json.contains("disagreement"))
    checkpoint.disagreement = json.at("disagreement").get<std::string>();
  checkpoint.state = read_state(json, checkpoint.first, hits_file);
  for (const Json& stage : json.value("stages", Json::array())) {
    const Range ranks{to_u64(number(stage.at("first"))), to_u64(number(stage.at("end")))};
    checkpoint.stages.push_back({stage.at("plan"), ranks, read_state(stage, ranks.begin, {})});
    if (checkpoint.stages.back().state.frontier > ranks.end)
      throw std::runtime_error("a stage is past its end");
  }
  return checkpoint;
}

void add_state(Json& json, u64 first, const SearchState& state) {
  Json audited = Json::object();
  for (const auto& [what, count] : state.audited) audited[what] = std::to_string(count);
  Json hits = Json::array();
  for (const Hit& hit : state.result.hits)
    hits.push_back(Json::array({std::to_string(hit.candidate), to_string(hit.score)}));

  json["first"] = std::to_string(first);
  json["frontier"] = std::to_string(state.frontier);
  json["verification"] = {{"fully_compared", std::to_string(state.fully_compared)},
                          {"unverified", std::to_string(state.unverified)},
                          {"audited", std::move(audited)}};
  json["result"] = {{"digest", digest_text(state)},
                    {"total", to_string(state.result.total)},
                    {"hits", std::move(hits)}};
  for (const BigInt& sum : state.result.sums) json["result"]["sums"].push_back(to_string(sum));
  if (state.earlier) {
    json["result"]["earlier_hits"] = {{"count", std::to_string(state.earlier->count())},
                                      {"bytes", std::to_string(state.earlier->bytes())}};
  }
}

}  // namespace

Verify Checkpoint::level() const {
  Verify weakest = state.level(first);
  for (const SavedStage& stage : stages)
    weakest = std::max(weakest, stage.state.level(stage.ranks.begin));
  return weakest;
}

std::string encode(const Checkpoint& checkpoint) {
  Json json{{"format", format_name},
            {"version", version},
            {"problem", checkpoint.problem},
            {"fingerprint", checkpoint.fingerprint},
            {"limit", to_string(checkpoint.limit)},
            {"parameters", Json::object()},
            {"keep", checkpoint.keep}};
  for (const auto& [name, value] : checkpoint.parameters)
    json["parameters"][name] = to_string(value);
  if (checkpoint.values) json["values"] = axis_json(*checkpoint.values);
  json["candidates"] = domain_json(checkpoint.domain);
  if (checkpoint.disagreement) json["disagreement"] = *checkpoint.disagreement;
  add_state(json, checkpoint.first, checkpoint.state);
  for (const SavedStage& stage : checkpoint.stages) {
    json["stages"].push_back(Json{{"plan", stage.plan}, {"end", std::to_string(stage.ranks.end)}});
    add_state(json["stages"].back(), stage.ranks.begin, stage.state);
  }
  const std::string crc = crc_of(json);
  json["crc32"] = crc;
  return json.dump(1) + "\n";
}

Checkpoint decode_checkpoint(const std::string& text, const std::string& name,
                             const files::Path& hits_file) {
  const auto damaged = [&](const std::string& cause) {
    return DamagedCheckpoint(fmt::format("the checkpoint '{}' is damaged: {}", name, cause));
  };
  if (text.empty()) throw damaged("it is empty");
  Json json = Json::parse(text, nullptr, false);
  if (!json.is_object()) throw damaged("it is truncated, or no longer JSON");

  // Before the CRC, which a later version may define differently.
  if (const Json found = json.value("version", Json()); found.is_number() && found > version) {
    throw CannotRun(fmt::format(
        "the checkpoint '{}' has format version {}, and this program reads up to {}; use a newer "
        "euler",
        name, found.dump(), version));
  }
  const Json crc = json.value("crc32", Json());
  json.erase("crc32");
  if (crc != crc_of(json)) throw damaged("its CRC does not match");
  try {
    return read_fields(json, hits_file);
  } catch (const std::exception& error) {
    throw damaged(std::string("its fields are wrong: ") + error.what());
  }
}

bool looks_like_checkpoint(std::string_view beginning) {
  // A power cut may leave a file cut short anywhere, or padded with zeros.
  beginning = beginning.substr(0, beginning.find_last_not_of('\0') + 1);
  const std::string quoted_name = Json(format_name).dump();
  if (("{\n \"format\": " + quoted_name).starts_with(beginning)) return true;
  // Two ways to know it, so that damage to one does not disown the file.
  const auto has = [&](std::string_view mark) {
    return beginning.find(mark) != std::string_view::npos;
  };
  return (has("\"format\"") && has(quoted_name)) || (has("\"fingerprint\"") && has("\"frontier\""));
}

}  // namespace euler
