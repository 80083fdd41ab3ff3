// Stands in for VarjoLib, and serves the samples that a test queues. SDK is the version to imitate:
// 37 is current, 35 lacks the openness, 30 the eye measurements, and 10 all but the latest sample.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct { double origin[3], forward[3]; } Ray;
typedef struct {
    Ray left, right, gaze;
    double focus_distance, stability;
    int64_t capture_time, left_status, right_status, status, frame_number;
    double left_pupil_size, right_pupil_size;
} Gaze;
typedef struct {
    int64_t frame_number, capture_time;
    float pupil_distance, ratio[2], pupil[2], iris[2];
#if SDK >= 37
    float openness[2];
#endif
} Eyes;
_Static_assert(sizeof(Gaze) == 216, "as in Varjo's header");

// A pointer that does not survive being cut to 32 bits.
#define SESSION ((void *)0x123456789abc)
#define ROOM 4096

int available = 1, allowed = 1, worn = 1, calibrated = 1, sessions, calibrations, failure;
char parameters[200];

static Gaze queue[ROOM];
static _Atomic int queued, released, served;
static _Atomic int64_t clock_offset;
static int started, error;

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

void add_sample(int64_t time, const double *v) {
    queue[queued] = (Gaze){
        .capture_time = time, .frame_number = queued, .status = v[0], .gaze.forward = {v[1], v[2], v[3]},
        .stability = v[4], .focus_distance = v[5], .left_status = v[6], .right_status = v[7],
        .left_pupil_size = v[8], .right_pupil_size = v[9],
    };
    queued++;
}
void release_samples(int64_t now) { clock_offset = now - nanoseconds(); released = queued; }

static int is_ready(void *session) {
    if (session != SESSION || !sessions) abort();
    if (failure || !started) error = failure ? failure : 100;
    return !error;
}

int32_t varjo_IsAvailable(void) { return available; }
void *varjo_SessionInit(void) { sessions++; return SESSION; }
void varjo_SessionShutDown(void *session) { is_ready(session); sessions--; started = error = 0; }
int32_t varjo_IsGazeAllowed(void *session) { return allowed; }
void varjo_GazeInit(void *session) { started = 1; is_ready(session); }
void varjo_RequestGazeCalibration(void *session) { calibrations++; }
int64_t varjo_GetError(void *session) { int code = error; error = 0; return code; }
const char *varjo_GetErrorDesc(int64_t code) { return "made up"; }
void varjo_SyncProperties(void *session) {}
int32_t varjo_GetPropertyBool(void *session, int64_t key) {
    return key == 0x2000 ? worn : key == 0xA001 ? calibrated : key == 0xA003 && allowed;
}
int64_t varjo_GetCurrentTime(void *session) { return nanoseconds() + clock_offset; }

Gaze varjo_GetGaze(void *session) { return is_ready(session) && released ? queue[released - 1] : (Gaze){0}; }

#if SDK >= 30
int32_t varjo_GetGazeArray(void *session, Gaze *gazes, int32_t most) {
    int count = 0;
    while (is_ready(session) && count < most && served < released) gazes[count++] = queue[served++];
    return count;
}
#endif

#if SDK >= 35
void varjo_GazeInitWithParameters(void *session, const char **pairs, int32_t count) {
    for (int i = 0, end = 0; i < count; i++)
        end += snprintf(parameters + end, 100, "%s=%s ", pairs[2 * i], pairs[2 * i + 1]);
    varjo_GazeInit(session);
}

// The real logs have no millimetres, so these are made.
int32_t varjo_GetGazeDataArray(void *session, Gaze *gazes, Eyes *eyes, int32_t most) {
    int count = varjo_GetGazeArray(session, gazes, most);
    for (int i = 0; i < count; i++)
        eyes[i] = (Eyes){
            gazes[i].frame_number, gazes[i].capture_time, 66, {0.25, 0.29}, {3, 3.5}, {12, 12},
#if SDK >= 37
            {0.75, 0.5},
#endif
        };
    return count;
}
#endif
