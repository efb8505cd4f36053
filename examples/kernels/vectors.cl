#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void add(global double* sum, global const double* a, global const double* b, ulong n) {
  const size_t i = get_global_id(0);
  if (i < n) sum[i] = a[i] + b[i];
}

kernel void multiply(global double* product, global const double* a, global const double* b,
                     ulong n) {
  const size_t i = get_global_id(0);
  if (i < n) product[i] = a[i] * b[i];
}
