#include "euler/engines/plain/factor_planner.hpp"

#include <algorithm>
#include <cmath>

#include "euler/common/roots.hpp"
#include "euler/gpu/card.hpp"
#include "euler/host/text.hpp"

namespace euler {
namespace {

// How many numbers a sieve does in the time of one factoring. The values of a curved polynomial
// also have to be hashed, and all are finished, whether they are asked for or not.
constexpr double sieved_per_factoring = 64;
constexpr double curved_per_factoring = 4;

// A shorter search repays no table.
constexpr u64 least_ranks = 2048;

constexpr u64 least_depth = 4096;

double as_real(u64 n) { return static_cast<double>(n); }

// So many keep a launch on the hardest numbers under a tenth of a second.
u64 most_far_numbers(const Device& device) {
  const u64 on_gpu = device.is_gpu() ? u64{65'536} * device.card().info().multiprocessors : 0;
  return fitting_window(device, FarTable::bytes_per_number, on_gpu, u64{1} << 18);
}

// In a search's own kernel a warp waits for each number, and the whole card for the hardest, whose
// steps are about the fourth root of its size.
double cost_in_kernel(const Device& device, u64 count, u64 largest) {
  const u64 idle = u64{4096} * device.card().info().multiprocessors;
  return as_real(32 * count * factoring_cost(largest) + idle * isqrt(isqrt(largest)));
}

// To four significant bits, so that many batches in a row have the same.
u64 rounded_up(u64 n) { return n | ((u64{1} << bit_length(n / 16)) - 1); }

}  // namespace

FactorPlanner::FactorPlanner(Device& device, const Domain& domain,
                             const std::vector<Polynomial>& factored, bool can_ask)
    : device_(&device),
      domain_(domain),
      can_ask_(can_ask),
      memory_(device.free_memory()),
      most_cells_(fitting_window(device, FactorTable::bytes_per_number, 1 << 26, 1 << 19)),
      most_far_(most_far_numbers(device)),
      function_tables_(device),
      far_table_(device) {
  const Polynomial x = Polynomial::x();
  for (const Polynomial& part : {x, x * 2, x * 2 + 1})
    sources_.push_back({Source::Kind::nearby, part});
  for (const Polynomial& polynomial : factored) {
    if (sources_.size() == most_factor_windows) break;
    if (polynomial.degree() > 1 && polynomial.content() <= max_u64)
      sources_.push_back({Source::Kind::curved, polynomial, polynomial});
    const BigInt step = polynomial[1] < 0 ? -polynomial[1] : polynomial[1];
    if (polynomial.degree() == 1 && step <= max_u64) {
      const BigInt offset = (polynomial[0] % step + step) % step;
      sources_.push_back({Source::Kind::linear, x * step + offset, polynomial});
    }
  }
}

// Without the margins of the numbers nearby. Those of tuples are the same for any batch.
double FactorPlanner::numbers_for_a_rank(const Source& source) const {
  if (source.kind != Source::Kind::nearby) return 1;
  if (!domain_.is_of_numbers()) return 0;
  return static_cast<double>(domain_.axes[0].step) / as_real(to_u64(source.sieved[1]));
}

u64 FactorPlanner::largest_batch() const {
  double cells = numbers_for_a_rank(sources_[0]) * as_real(std::ranges::count(wants_values_, true));
  double far = wants_asks_ ? asks_for_a_rank_ : 0;
  for (const Source& source : sources_) {
    if (source.table)
      (source.kind == Source::Kind::curved ? far : cells) += numbers_for_a_rank(source);
  }
  const double share = std::max(cells / as_real(most_cells_), far / as_real(most_far_));
  return share == 0 ? max_u64 : max<u64>(static_cast<u64>(std::round(1 / share)), 1);
}

// Sets the source's arguments for a batch. The window has its values; of a curved one, all between.
FactorWindow FactorPlanner::locate(Source& source, Range ranks) const {
  source.arguments = {};
  Range values = nearby_;
  if (source.kind != Source::Kind::nearby) {
    const auto [low, high] = source.of_rank.bounds_at(ranks);
    const auto within_64_bits = [](const BigInt& n) {
      return n < 0 ? 0 : n > max_u64 ? max_u64 : to_u64(n);
    };
    values = {within_64_bits(low), within_64_bits(high + 1)};
    if (source.kind == Source::Kind::curved) {
      if (low < 0 || high >= max_u64) return {};
      source.arguments = ranks;
      return FactorWindow::of(values.begin, 1, values.size());
    }
  }
  const u64 step = to_u64(source.sieved[1]);
  const u64 offset = to_u64(source.sieved[0]);
  const auto first_from = [&](u64 n) { return n <= offset ? 0 : ceil_div(n - offset, step); };
  values = values.intersect({1, max_u64});
  source.arguments = {first_from(values.begin), first_from(values.end)};
  return FactorWindow::of(source.arguments.begin * step + offset, step, source.arguments.size());
}

// The root of the largest value, if the search can afford the primes up to there. Costs are in
// products, and the primes get half of what it would take to factor the values one by one.
u64 FactorPlanner::depth_for(const Source& source) const {
  const u64 largest = to_u64(source.sieved.bounds_at(source.arguments).high);
  const bool is_left_to_kernel = device_->is_gpu() && source.kind != Source::Kind::curved;
  const u64 count = source.arguments.size();
  const double budget = (is_left_to_kernel ? cost_in_kernel(*device_, count, largest)
                                           : as_real(count * factoring_cost(largest))) /
                        2;
  // A search is taken to go on for some times as long as it has run, but not past its end.
  const double batches =
      as_real(max(ranks_seen_, min(domain_.ranks.size(), 4 * ranks_seen_))) / as_real(batch_size_);
  const Roots& roots = source.table->roots();
  constexpr double to_list_a_prime = 100;
  constexpr double to_use_a_prime = 3;
  const auto reach = [](double primes) { return primes * std::log(20 * primes + 1); };
  const double in_memory = as_real(memory_) / 8 / sizeof(Root) / source.sieved.degree();
  const double found = budget * batches / (to_list_a_prime + roots.products_for_a_prime());
  const double affordable =
      std::min(reach(budget / to_use_a_prime),
               std::max(reach(std::min(found, in_memory)), as_real(roots.covered())));
  const auto depth = static_cast<u64>(std::min(affordable, as_real(isqrt(largest))));
  return rounded_up(max(depth, least_depth));
}

// The numbers near tuples are the same for every batch.
const FactorCell* FactorPlanner::sieve(Source& source) {
  if (source.arguments != source.finished) {
    source.cells.reserve(*device_, source.arguments.size());
    const bool is_deep =
        source.arguments.empty() ||
        source.table->sieve(source.arguments, depth_for(source), source.cells.data());
    source.finished = is_deep ? source.arguments : Range{};
  }
  return source.cells.data();
}

void FactorPlanner::sieve_curved(Windows& windows) {
  const auto is_sieved = [](const Source& source) {
    return source.table && source.kind == Source::Kind::curved && !source.arguments.empty();
  };
  const u64 polynomials = std::ranges::count_if(sources_, is_sieved);
  has_far_values_ = polynomials > 0;
  if (!has_far_values_) return;
  far_table_.start(batch_size_ * (polynomials + (wants_asks_ ? 1 : 0)));
  for (Source& source : sources_) {
    if (is_sieved(source))
      far_table_.add_values(*source.table, source.arguments, depth_for(source));
  }
  windows.far = far_table_.window();
}

void FactorPlanner::prepare(Range ranks, Windows& windows) {
  nearby_ = windows.nearby;
  batch_size_ = ranks.size();
  ranks_seen_ += ranks.size();
  has_chosen_ = false;
  // The windows with cells come first. The others are there to count their misses.
  for (const bool has_cells : {true, false}) {
    for (Source& source : sources_) {
      if (has_cells != (source.table && source.kind != Source::Kind::curved)) continue;
      source.window = windows.planned_factors++;
      windows.factors[source.window] = locate(source, ranks);
      if (has_cells) windows.factors[windows.sieved_factors++].cells = sieve(source);
    }
  }
  sieve_curved(windows);

  // Every prime up to the root has to be asked, which a few numbers would not repay.
  const Range numbers = nearby_.intersect({1, max_u64});
  if (numbers.empty() || numbers.end > factor_sieve_end ||
      numbers.size() < isqrt(numbers.end) / 4096)
    return;
  for (u32 table = 0; table < function_tables; ++table) {
    if (wants_values_[table]) windows.functions[table] = function_tables_.sieve(table, numbers);
  }
}

void FactorPlanner::expect_asks(u64 candidates, Windows& windows) {
  if (!has_far_values_) far_table_.start(min(rounded_up(candidates), most_far_));
  windows.far = far_table_.window();
  windows.takes_asks = true;
}

void FactorPlanner::factor_asked(Windows& windows) {
  const double asked = as_real(far_table_.factor_asked()) / as_real(batch_size_);
  asks_for_a_rank_ = std::clamp(1.25 * asked, asks_for_a_rank_ / 4 + 1e-4, 1.0);
  windows.far = far_table_.window();
  windows.takes_asks = false;
}

// Where one function is all that is asked of the numbers nearby, its own table is quicker.
bool FactorPlanner::choose_function(const Misses& misses, u64 nearby_misses) {
  if (!domain_.is_of_numbers() || nearby_.end > factor_sieve_end) return false;
  if (std::ranges::count(wants_values_, true) > 0) return false;
  for (u32 table = 0; table < function_tables; ++table) {
    if (as_real(misses.of_values[table]) >= 0.98 * as_real(nearby_misses))
      return wants_values_[table] = true;
  }
  return false;
}

// One for each batch, since sources overlap: that which spares the most for its size.
bool FactorPlanner::choose_source(const Misses& misses, double weight) {
  Source* best = nullptr;
  double best_gain = 1;
  const Source* all_nearby = sources_.data();
  for (Source& source : sources_) {
    const double size = source.kind == Source::Kind::nearby && !domain_.is_of_numbers()
                            ? as_real(source.arguments.size())
                            : numbers_for_a_rank(source) * as_real(batch_size_);
    if (source.table || source.arguments.empty()) continue;
    if (size > as_real(memory_ / 4 / FactorTable::bytes_per_number) && !domain_.is_of_numbers())
      continue;
    double gain = as_real(misses.of_windows[source.window]) * weight / size;
    gain *= source.kind == Source::Kind::curved ? curved_per_factoring : sieved_per_factoring;
    if (&source == all_nearby) gain *= 1.4;  // rather than its two halves, one after the other
    if (gain <= best_gain) continue;
    best = &source;
    best_gain = gain;
  }
  if (best == nullptr) return false;
  if (best == all_nearby) {
    if (choose_function(misses, misses.of_windows[best->window])) return true;
    wants_values_ = {};
  }
  best->table = std::make_unique<FactorTable>(*device_, best->sieved);
  return true;
}

void FactorPlanner::learn(const Misses& misses, double weight) {
  if (ranks_seen_ < least_ranks) return;
  has_chosen_ = has_chosen_ || choose_source(misses, weight);
  if (has_chosen_ || !can_ask_) return;
  // Asking runs part of the function twice, and takes dozens of launches. A card gains full warps,
  // but a CPU only the curves, which pay from about 55 bits.
  const double products = as_real(misses.far_products) * weight;
  const double least_for_a_rank = device_->is_gpu() ? 16 : 600;
  wants_asks_ |= products > least_for_a_rank * as_real(batch_size_) + 1e6;
}

std::vector<std::string> FactorPlanner::applied() const {
  std::vector<std::string> all;
  bool sieves_nearby = std::ranges::count(wants_values_, true) > 0;
  for (const Source& source : sources_) {
    if (source.table && source.kind == Source::Kind::nearby) sieves_nearby = true;
    if (!source.table || source.kind == Source::Kind::nearby) continue;
    const u32 degree = source.of_rank.degree();
    all.push_back(
        degree == 1
            ? text("a sieve factors the numbers of a progression with step ", source.sieved[1])
            : text("a sieve factors the values of a polynomial of degree ", degree));
  }
  if (sieves_nearby) all.emplace_back("the numbers near each candidate are factored by a sieve");
  if (wants_asks_)
    all.emplace_back(
        "other numbers are gathered, and factored together by rho and elliptic curves");
  return all;
}

}  // namespace euler
