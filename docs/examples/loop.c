int halvings(int n) {
  int count = 0;
  while (n >>= 1) count++;
  return count;
}
