// Sums of counts without rounding, so that they depend neither on the order of additions nor on
// what has been added and taken away again.

Exact exact_zero(void) {
  const Exact zero = {{0, 0, 0, 0}};
  return zero;
}

Exact exact_of(double count) {
  const ulong bits = as_ulong(count);
  const ulong mantissa = bits ? bits & 0xFFFFFFFFFFFFFul | 1ul << 52 : 0;
  const uint shift = (uint)(bits >> 52) - 1075 + 128;
  const ulong low = mantissa << shift % 64;
  const ulong high = mantissa >> 1 >> (63 - shift % 64);
  Exact exact;
#pragma unroll
  for (uint k = 0; k < 4; ++k)
    exact.limb[k] = k == shift / 64 ? low : k == shift / 64 + 1 ? high : 0;
  return exact;
}

Exact exact_add(Exact a, Exact b) {
  ulong carry = 0;
#pragma unroll
  for (uint k = 0; k < 4; ++k) {
    const ulong addend = b.limb[k] + carry;
    a.limb[k] += addend;
    carry = addend < carry || a.limb[k] < addend;
  }
  return a;
}

Exact exact_subtract(Exact a, Exact b) {
  ulong borrow = 0;
#pragma unroll
  for (uint k = 0; k < 4; ++k) {
    const ulong taken = b.limb[k] + borrow;
    borrow = taken < borrow || a.limb[k] < taken;
    a.limb[k] -= taken;
  }
  return a;
}

// Whoever overflows a limb carries into the next. A whole count costs one atomic.
void exact_add_atomically(global Exact* sum, Exact amount) {
  ulong carry = 0;
#pragma unroll
  for (uint k = 0; k < 4; ++k) {
    const ulong addend = amount.limb[k] + carry;
    carry = addend < carry;
    if (addend != 0) carry = atom_add(&sum->limb[k], addend) + addend < addend;
  }
}

// The nearest double.
double exact_round(Exact sum) {
  ulong high = 0, low = 0, rest = 0;
  int top = 0;
#pragma unroll
  for (int k = 0; k < 4; ++k) {
    if (sum.limb[k] == 0) continue;
    top = k;
    high = sum.limb[k];
    low = k > 0 ? sum.limb[max(k - 1, 0)] : 0;
    rest = (k > 1 ? sum.limb[0] : 0) | (k > 2 ? sum.limb[1] : 0);
  }
  if (high == 0) return 0;
  const int zeros = clz(high);
  const ulong leading = high << zeros | low >> 1 >> (63 - zeros);
  const ulong inexact = (low << zeros | rest) != 0;
  return ldexp(convert_double(leading | inexact), 64 * top - 128 - zeros);
}

// Adds amounts to the sums of keys that come in order, with one atomic for a whole run of one left
// word. Either array may be null.
typedef struct {
  global Exact* left;
  global Exact* right;
  uint word;
  Exact run;
} SumWriter;

void end_run(SumWriter* sums) {
  if (sums->left) exact_add_atomically(&sums->left[sums->word], sums->run);
  sums->run = exact_zero();
}

void add_to_sums(SumWriter* sums, Key key, Exact amount) {
  if (high_of(key) != sums->word) end_run(sums);
  sums->word = high_of(key);
  sums->run = exact_add(sums->run, amount);
  if (sums->right) exact_add_atomically(&sums->right[low_of(key)], amount);
}
