#include <stdio.h>
int main(int count, char** words) {
  int large = 2147483646 + count;
  printf("%d.5 %d\n", large + 1 > large, words == 0);
}
