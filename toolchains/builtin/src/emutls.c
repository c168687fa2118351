/* Thread-local variables below API 29, where Android's linker has none: the compiler turns each
 * access into a call to __emutls_get_address. A thread takes no lock once it has its copy. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Each library holds this code and a key of its own. A slot names its key, so that libraries
 * which share a variable find the same copy. */
struct slot {
  pthread_key_t key;
  size_t index;
};

/* The compiler makes one of these for each variable. */
struct variable {
  size_t size, alignment;
  struct slot* slot; /* Null until the first use. */
  const void* initial_value;
};

struct copies {
  size_t capacity;
  int spared; /* See release(). */
  void* of[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t key;
static size_t slot_count;

/* Other keys' destructors, among them the one that runs C++'s below API 23, may still use the
 * variables. Setting the key again puts this off until their round is over. */
static void release(void* pointer) {
  struct copies* copies = pointer;
  if (!copies->spared++) {
    pthread_setspecific(key, copies);
    return;
  }
  for (size_t i = 0; i < copies->capacity; i++) free(copies->of[i]);
  free(copies);
}

/* A thread that ends after dlclose must not call release(), which is gone by then. The priority
 * puts this after the library's other destructors. */
__attribute__((destructor(101))) static void unload(void) {
  if (slot_count) pthread_key_delete(key);
}

static const struct slot* assign_slot(struct variable* variable) {
  struct slot *slot = malloc(sizeof *slot), *earlier = NULL;
  pthread_mutex_lock(&lock);
  if (!slot || (!slot_count && pthread_key_create(&key, release))) abort();
  *slot = (struct slot){key, slot_count++};
  pthread_mutex_unlock(&lock);
  if (__atomic_compare_exchange_n(&variable->slot, &earlier, slot, 0, __ATOMIC_ACQ_REL,
                                  __ATOMIC_ACQUIRE)) {
    return slot;
  }
  free(slot);
  return earlier;
}

__attribute__((noinline)) static void* make_copy(struct variable* variable,
                                                 const struct slot* slot) {
  struct copies* copies = pthread_getspecific(slot->key);
  if (!copies || slot->index >= copies->capacity) {
    size_t old_size = copies ? sizeof *copies + copies->capacity * sizeof(void*) : 0;
    size_t capacity = 2 * slot->index + 8, size = sizeof *copies + capacity * sizeof(void*);
    if (!(copies = realloc(copies, size))) abort();
    memset((char*)copies + old_size, 0, size - old_size);
    copies->capacity = capacity;
    pthread_setspecific(slot->key, copies);
  }
  void* copy;
  size_t alignment = variable->alignment > sizeof(void*) ? variable->alignment : sizeof(void*);
  if (posix_memalign(&copy, alignment, variable->size ? variable->size : 1)) abort();
  if (variable->initial_value) {
    memcpy(copy, variable->initial_value, variable->size);
  } else {
    memset(copy, 0, variable->size);
  }
  return copies->of[slot->index] = copy;
}

void* __emutls_get_address(struct variable* variable) {
  const struct slot* slot = __atomic_load_n(&variable->slot, __ATOMIC_ACQUIRE);
  if (!slot) slot = assign_slot(variable);
  struct copies* copies = pthread_getspecific(slot->key);
  void* copy = copies && slot->index < copies->capacity ? copies->of[slot->index] : NULL;
  return copy ? copy : make_copy(variable, slot);
}
