# Prints about 10 MB of a solver's log: rows of an index and five floats, with a timer line before
# every 1,000. Set `clock` to change the timers, and `move_every` to move that share of the rows by
# up to 1e-6, relative. Every row draws the same random numbers whatever the settings.
BEGIN {
  srand(1)
  for (row = 0; row < 128000; row++) {
    if (row % 1000 == 0) printf "timer: %.4f s\n", 0.5 + (19.5 * (rand() + clock / 7)) % 19.5
    moves = move_every > 0 && row % move_every == 0
    for (i = 1; i <= 5; i++) {
      cell[i] = 2000 * rand() - 1000
      cell[i] *= 1 + moves * (2e-6 * rand() - 1e-6)
    }
    printf "%d %.8e %.8e %.8e %.9g %.12g\n", row, cell[1], cell[2], cell[3], cell[4], cell[5]
  }
}
