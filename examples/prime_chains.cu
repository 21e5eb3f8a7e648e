// The primes p that begin a Cunningham chain of six: p, 2 p + 1, 4 p + 3 and so on are all prime.
// The least is 89 (OEIS A005602).
#include <euler/search.hpp>

using namespace euler;

struct Chain {
  // Where one of these is not prime, the value is 0. They are polynomials in the candidate, so a
  // sieve drops nearly all such candidates unseen.
  template <class Int>
  EULER_HD static auto must_be_prime(Int p) {
    return Array{p, 2 * p + 1, 4 * p + 3, 8 * p + 7, 16 * p + 15, 32 * p + 31};
  }

  template <class Int>
  EULER_HD static bool value(Int /*p*/) {
    return true;
  }
};

int main(int argc, char** argv) {
  Search search{.title = "Cunningham chains of six primes", .keep = Keep::all_hits};
  search.default_limit = 1'000'000;
  return search_main<Chain>(argc, argv, search);
}
