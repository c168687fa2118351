#pragma once

#include "models/classifier.h"

enum { FEATURES = CLASSIFIER_INPUT_0_ELEMENTS, CLASSES = CLASSIFIER_OUTPUT_0_ELEMENTS };

/* Returns NULL, or what went wrong. */
const char *classify(const droidbuild_model *model, const float *features, float *scores);
