/* doubles COUNT NOISE writes that many raw doubles, each moved by up to NOISE, relative. The draws
   are the same whatever the noise. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const double noise = atof(argv[2]);
  for (long left = atol(argv[1]); left > 0; --left) {
    double value = 2000 * drand48() - 1000;
    value *= 1 + noise * (2 * drand48() - 1);
    fwrite(&value, sizeof value, 1, stdout);
  }
  return fflush(stdout) != 0;
}
