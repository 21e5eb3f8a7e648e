\\ The CPU searches of searches.cu as the obvious PARI/GP loops. It prints the same columns.
measure(name, first, count, search) = {
  my(started = getwalltime(), result = search(first, first + count - 1));
  printf("%s pari %d %d %.4f %d\n", name, first, first + count, (getwalltime() - started) / 1000., result);
}

wieferich(a, b) = my(hits = 0); forprime(p = a, b, hits += Mod(2, p^2)^(p - 1) == 1); hits;

wall_sun_sun(a, b) = {
  my(hits = 0);
  forprime(p = a, b, hits += (Mod([1, 1; 1, 0], p^2)^(p - kronecker(p, 5)))[1, 2] == 0);
  hits;
}

least_divisors(a, b) = {
  my(least = vector(1000));
  for(n = a, b, my(d = numdiv(n)); if(!least[d], least[d] = n));
  #select(n -> n, least);
}

mertens(a, b) = sum(n = a, b, moebius(n));

\\ Those of ordinary.py, each cut in pieces for two threads.
in_pieces(search) = (a, b) -> my(size = (b - a + 1) / 20); parsum(i = 0, 19, search(a + i * size, a + (i + 1) * size - 1));

germain(a, b) = my(hits = 0); forprime(p = a, b, hits += ispseudoprime(2 * p + 1)); hits;
square_plus_one(a, b) = sum(n = a, b, ispseudoprime(n^2 + 1));

carmichael(a, b) = {
  my(hits = 0);
  forfactored(N = a, b,
    my([n, f] = N, holds = #f~ > 1);
    for(i = 1, #f~, if(f[i, 2] > 1 || (n - 1) % (f[i, 1] - 1), holds = 0; break));
    hits += holds);
  hits;
}

smith(a, b) = {
  my(hits = 0);
  forfactored(N = a, b,
    my([n, f] = N);
    hits += f[1, 1] < n && sumdigits(n) == sum(i = 1, #f~, f[i, 2] * sumdigits(f[i, 1])));
  hits;
}

default(nbthreads, 2);
default(threadsize, 10^9);
measure("germain", 10^12, 10^9, in_pieces(germain));
measure("square_plus_one", 2 * 10^9, 5 * 10^7, in_pieces(square_plus_one));
measure("carmichael", 10^12, 10^7, in_pieces(carmichael));
measure("smith", 10^12, 10^7, in_pieces(smith));
measure("wieferich", 10^12, 10^8, wieferich);
measure("wall-sun-sun", 10^12, 10^7, wall_sun_sun);
measure("least-divisors", 1, 10^7, least_divisors);
measure("mertens", 1, 10^7, mertens);
quit;
