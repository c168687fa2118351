/* The network is one compiled function, so it needs no executor: it is called through TVM's C ABI,
 * and all that it asks of a runtime is somewhere to report an error. */
#include "classify.h"

#include <tvm/ffi/c_api.h>

int __tvm_ffi_network(void *self, const TVMFFIAny *arguments, int32_t count, TVMFFIAny *result);

static char last_error[256];

void TVMFFIErrorSetRaisedFromCStrParts(const char *kind, const char **parts, int32_t count) {
  snprintf(last_error, sizeof last_error, "%s: ", kind);
  for (int32_t index = 0; index < count; ++index) {
    if (parts[index]) strlcat(last_error, parts[index], sizeof last_error);
  }
}

const char *classify(const droidbuild_model *weights, const float *features, float *scores) {
  if (weights->size != sizeof(float) * HIDDEN * (FEATURES + CLASSES)) return "wrong weights";
  /* TVM's kernels take their buffers to be 64-aligned, as a mapped asset is. */
  _Alignas(64) float input[FEATURES], output[CLASSES];
  memcpy(input, features, sizeof input);
  float *first = (float *)weights->data, *second = first + HIDDEN * FEATURES;
  float *buffers[] = {input, first, second, output};
  int64_t shapes[][2] = {{1, FEATURES}, {HIDDEN, FEATURES}, {CLASSES, HIDDEN}, {1, CLASSES}};

  enum { COUNT = sizeof buffers / sizeof *buffers };
  DLTensor tensors[COUNT];
  TVMFFIAny arguments[COUNT] = {0}, result = {0};
  for (int index = 0; index < COUNT; ++index) {
    tensors[index] = (DLTensor){
        .data = buffers[index],
        .device = {kDLCPU, 0},
        .ndim = 2,
        .dtype = {kDLFloat, 32, 1},
        .shape = shapes[index],
    };
    arguments[index].type_index = kTVMFFIDLTensorPtr;
    arguments[index].v_ptr = &tensors[index];
  }
  if (__tvm_ffi_network(NULL, arguments, COUNT, &result)) return last_error;
  memcpy(scores, output, sizeof output);
  return NULL;
}
