#pragma once

#include <sys/cdefs.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>
#include <android/looper.h>

enum {
  ASENSOR_TYPE_INVALID = -1, ASENSOR_TYPE_ACCELEROMETER = 1, ASENSOR_TYPE_MAGNETIC_FIELD = 2,
  ASENSOR_TYPE_GYROSCOPE = 4, ASENSOR_TYPE_LIGHT = 5, ASENSOR_TYPE_PRESSURE = 6,
  ASENSOR_TYPE_PROXIMITY = 8, ASENSOR_TYPE_GRAVITY = 9, ASENSOR_TYPE_LINEAR_ACCELERATION = 10,
  ASENSOR_TYPE_ROTATION_VECTOR = 11, ASENSOR_TYPE_RELATIVE_HUMIDITY = 12,
  ASENSOR_TYPE_AMBIENT_TEMPERATURE = 13, ASENSOR_TYPE_GAME_ROTATION_VECTOR = 15,
  ASENSOR_TYPE_SIGNIFICANT_MOTION = 17, ASENSOR_TYPE_STEP_DETECTOR = 18,
  ASENSOR_TYPE_STEP_COUNTER = 19, ASENSOR_TYPE_HEART_RATE = 21,
};
enum {
  ASENSOR_STATUS_NO_CONTACT = -1, ASENSOR_STATUS_UNRELIABLE = 0, ASENSOR_STATUS_ACCURACY_LOW = 1,
  ASENSOR_STATUS_ACCURACY_MEDIUM = 2, ASENSOR_STATUS_ACCURACY_HIGH = 3,
};

#define ASENSOR_STANDARD_GRAVITY 9.80665f

typedef struct ASensor ASensor;
typedef struct ASensorManager ASensorManager;
typedef struct ASensorEventQueue ASensorEventQueue;
typedef const ASensor* ASensorRef;
typedef const ASensorRef* ASensorList;

typedef struct ASensorVector {
  union {
    float v[3];
    struct { float x, y, z; };
    struct { float azimuth, pitch, roll; };
  };
  int8_t status;
  uint8_t reserved[3];
} ASensorVector;

typedef struct ASensorEvent {
  int32_t version, sensor, type, reserved0;
  int64_t timestamp;
  union {
    float data[16];
    ASensorVector vector, acceleration, gyro, magnetic;
    float temperature, distance, light, pressure, relative_humidity;
    union { uint64_t data[8], step_counter; } u64;
  };
  uint32_t flags;
  int32_t reserved1[3];
} ASensorEvent;

__BEGIN_DECLS

ASensorManager* ASensorManager_getInstance(void);
ASensorManager* ASensorManager_getInstanceForPackage(const char*) __INTRODUCED_IN(26);
int ASensorManager_getSensorList(ASensorManager*, ASensorList*);
const ASensor* ASensorManager_getDefaultSensor(ASensorManager*, int);
ASensorEventQueue* ASensorManager_createEventQueue(ASensorManager*, ALooper*, int,
                                                   ALooper_callbackFunc, void*);
int ASensorManager_destroyEventQueue(ASensorManager*, ASensorEventQueue*);
int ASensorEventQueue_enableSensor(ASensorEventQueue*, const ASensor*);
int ASensorEventQueue_disableSensor(ASensorEventQueue*, const ASensor*);
int ASensorEventQueue_setEventRate(ASensorEventQueue*, const ASensor*, int32_t);
int ASensorEventQueue_hasEvents(ASensorEventQueue*);
ssize_t ASensorEventQueue_getEvents(ASensorEventQueue*, ASensorEvent*, size_t);
const char *ASensor_getName(const ASensor*), *ASensor_getVendor(const ASensor*);
int ASensor_getType(const ASensor*), ASensor_getMinDelay(const ASensor*);
float ASensor_getResolution(const ASensor*);

__END_DECLS
