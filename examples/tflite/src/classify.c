#include "classify.h"

/* The part of TFLite's C API that is used here. The wheel has no headers, and those in the AAR
 * include files that it lacks. A status of 0 is success. */
typedef struct TfLiteModel TfLiteModel;
typedef struct TfLiteInterpreter TfLiteInterpreter;
typedef struct TfLiteInterpreterOptions TfLiteInterpreterOptions;
typedef struct TfLiteTensor TfLiteTensor;
TfLiteModel *TfLiteModelCreate(const void *, size_t);
void TfLiteModelDelete(TfLiteModel *);
TfLiteInterpreter *TfLiteInterpreterCreate(const TfLiteModel *, const TfLiteInterpreterOptions *);
void TfLiteInterpreterDelete(TfLiteInterpreter *);
int TfLiteInterpreterAllocateTensors(TfLiteInterpreter *);
int TfLiteInterpreterInvoke(TfLiteInterpreter *);
TfLiteTensor *TfLiteInterpreterGetInputTensor(const TfLiteInterpreter *, int32_t);
const TfLiteTensor *TfLiteInterpreterGetOutputTensor(const TfLiteInterpreter *, int32_t);
int TfLiteTensorCopyFromBuffer(TfLiteTensor *, const void *, size_t);
int TfLiteTensorCopyToBuffer(const TfLiteTensor *, void *, size_t);

static const char *run(TfLiteInterpreter *interpreter, const float *features, float *scores) {
  if (TfLiteInterpreterAllocateTensors(interpreter)) return "cannot allocate the tensors";
  TfLiteTensor *input = TfLiteInterpreterGetInputTensor(interpreter, 0);
  if (TfLiteTensorCopyFromBuffer(input, features, CLASSIFIER_INPUT_0_BYTES)) return "bad input";
  if (TfLiteInterpreterInvoke(interpreter)) return "inference failed";
  const TfLiteTensor *output = TfLiteInterpreterGetOutputTensor(interpreter, 0);
  return TfLiteTensorCopyToBuffer(output, scores, CLASSIFIER_OUTPUT_0_BYTES) ? "bad output" : NULL;
}

const char *classify(const droidbuild_model *model, const float *features, float *scores) {
  TfLiteModel *network = TfLiteModelCreate(model->data, model->size);
  if (!network) return "TFLite refuses the model";
  TfLiteInterpreter *interpreter = TfLiteInterpreterCreate(network, NULL);
  const char *error = interpreter ? run(interpreter, features, scores) : "an operator is unknown";
  TfLiteInterpreterDelete(interpreter);
  TfLiteModelDelete(network);
  return error;
}
