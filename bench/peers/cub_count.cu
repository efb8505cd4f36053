// cub_count TOKENS LENGTHS: counts pairs at window 6 by CUB's radix sort and run-length encoding.
// Both files are arrays of 32-bit numbers. The time covers those two calls alone, with the
// observations already on the device and packed into as few bits as they need. It prints the
// numbers of pairs and of observations.

#include <thrust/device_vector.h>
#include <thrust/reduce.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cub/cub.cuh>
#include <filesystem>
#include <fstream>
#include <vector>

namespace {

std::vector<std::uint32_t> read_numbers(const char* path) {
  std::vector<std::uint32_t> numbers(std::filesystem::file_size(path) / 4);
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(numbers.data()), 4 * numbers.size());
  return numbers;
}

template <class T>
T* raw(thrust::device_vector<T>& values) {
  return values.data().get();
}

}  // namespace

int main(int argc, char** argv) {
  int devices = 0;
  if (argc != 3) return 2;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) return 77;

  const auto tokens = read_numbers(argv[1]);
  const int bits = 32 - __builtin_clz(*std::max_element(tokens.begin(), tokens.end()) | 1);
  std::vector<std::uint64_t> observed;
  const std::uint32_t* sentence = tokens.data();
  for (const std::uint32_t length : read_numbers(argv[2])) {
    for (std::uint32_t i = 0; i < length; ++i) {
      for (std::uint32_t j = i + 1; j < length && j <= i + 6; ++j) {
        observed.push_back(std::uint64_t{sentence[i]} << bits | sentence[j]);
      }
    }
    sentence += length;
  }

  const int size = observed.size();
  thrust::device_vector<std::uint64_t> keys(observed), sorted(size), pairs(size);
  thrust::device_vector<int> counts(size), pair_count(1);
  std::size_t sort_bytes = 0, encode_bytes = 0;
  const auto count = [&](void* scratch) {
    cub::DeviceRadixSort::SortKeys(scratch, sort_bytes, raw(keys), raw(sorted), size, 0, 2 * bits);
    cub::DeviceRunLengthEncode::Encode(scratch, encode_bytes, raw(sorted), raw(pairs), raw(counts),
                                       raw(pair_count), size);
  };
  count(nullptr);
  thrust::device_vector<char> scratch(std::max(sort_bytes, encode_bytes));

  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  std::vector<float> times(7);
  for (float& milliseconds : times) {
    cudaEventRecord(start);
    count(raw(scratch));
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&milliseconds, start, stop);
  }
  std::sort(times.begin(), times.end());
  const int found = pair_count[0];
  std::printf("seconds %g\nexact %d\nsum %d\n", times[3] / 1e3, found,
              thrust::reduce(counts.begin(), counts.begin() + found));
}
