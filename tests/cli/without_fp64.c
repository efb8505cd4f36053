/* Preloaded into the command, this makes every OpenCL device deny having double precision. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>

enum { kDeviceExtensions = 0x1030 };

int clGetDeviceInfo(void* device, unsigned name, size_t size, void* value, size_t* needed) {
  int (*real)(void*, unsigned, size_t, void*, size_t*) = NULL;
  *(void**)&real = dlsym(RTLD_NEXT, "clGetDeviceInfo");
  const int status = real(device, name, size, value, needed);
  if (status != 0 || name != kDeviceExtensions || value == NULL) return status;
  char* extension = strstr(value, "cl_khr_fp64");
  if (extension != NULL) *extension = '_';
  return status;
}
