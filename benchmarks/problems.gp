\\ Problems 29 to 100 as a user of PARI/GP would write them, each a function of the limit:
\\   echo 'measure(p66, 10^5)' | gp -q -D parisizemax=4G benchmarks/problems.gp
measure(method, limit) = {
  my(started = getabstime(), answer = method(limit));
  printf("limit %d, answer %d, %.2f s of one core\n", limit, answer, (getabstime() - started) / 1000.);
}

\\ The exponents that a root's powers reach, as a set; all other bases give L - 1 each.
p29(L) = {
  my(total = (L - 1)^2, sizes = vector(logint(L, 2)), seen = []);
  for(k = 1, #sizes, seen = setunion(seen, vector(L - 1, b, k * (b + 1))); sizes[k] = #seen);
  for(r = 2, sqrtint(L), if(!ispower(r), my(k = logint(L, r)); total += sizes[k] - k * (L - 1)));
  total;
}

p50(L) = {
  my(total = 0, top);
  forprime(p = 2, , if(total + p >= L, break); total += p; top = p);
  while(total,
    my(s = total, low = 2, high = top);
    while(s < L, if(isprime(s), return(s)); high = nextprime(high + 1); s += high - low; low = nextprime(low + 1));
    total -= top; top = precprime(top - 1));
}

p56(L) = my(best = 0); for(a = 1, L - 1, my(x = 1); for(b = 1, L - 1, best = max(best, sumdigits(x *= a)))); best;

p58(L) = {
  my(found = 0);
  forstep(s = 3, oo, 2, found += sum(k = 1, 3, ispseudoprime(s^2 - k * (s - 1))); if(found * L < 2 * s - 1, return(s)));
}

\\ The regulator is the logarithm of the unit, which must be squared if its norm is -1.
p66(L) = {
  my(best = 0, winner);
  for(D = 2, L, if(!issquare(D),
    my(r = quadregulator(4 * D));
    if(2 * r > best && quadunitnorm(4 * D) < 0, r *= 2);
    if(r > best, best = r; winner = D)));
  winner;
}

p71(L) = my(d = L - (L - 5) % 7); (3 * d - 1) / 7;

p80(L) = my(scales = vector(20, k, 100^(100 - k))); sum(n = 1, L, if(!issquare(n), sumdigits(sqrtint(n * scales[logint(n, 100) + 1]))));

\\ The legs that go with M come from the divisors of M^2.
p86(L) = {
  my(total = 0);
  for(M = 1, oo,
    fordiv(M^2, d, if(d >= M, break); my(s = (M^2 / d - d) / 2); if(s <= 2 * M && s == floor(s), total += s \ 2 - max(s - M, 1) + 1));
    if(total > L, return(M)));
}

p94(L) = my(total = 0, u = 2 + quadgen(12)); for(k = 2, oo, my(p = 2 * real(u^k) + 2 * (-1)^k); if(p > L, return(total)); total += p);

p100(L) = my(u = 1 + quadgen(8)); forstep(k = 3, oo, 2, if((real(u^k) + 1) / 2 > L, return((imag(u^k) + 1) / 2)));
