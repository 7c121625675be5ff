#include "cli/runtime/watch.h"

#include "cli/runtime/say.h"
#include "lib/base/thread.h"
#include "process/cleanup.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { NANOSECONDS_PER_TICK = 25000000 };

static const double seconds_to_give_up = 0.2;
static const double seconds_to_last_resort = 0.4;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static const nq_watcher *attached;
static double time_is_up_at;
static atomic_int signal_seen;
static atomic_bool in_overtime;
static atomic_bool exits_as_sat_solver;

bool nq_has_timed_out(void) {
    return time_is_up_at > 0 && nq_now() >= time_is_up_at;
}

bool nq_must_stop(void *unused) {
    (void)unused;
    return signal_seen || nq_has_timed_out();
}

const nq_deadline *nq_watch_deadline(void) {
    static const nq_deadline deadline = {.cancelled = nq_must_stop};
    return &deadline;
}

const char *nq_stop_reason(void) {
    return signal_seen ? "interrupted" : "timed out";
}

void nq_watch_lock(void) {
    pthread_mutex_lock(&mutex);
}

void nq_watch_unlock(void) {
    pthread_mutex_unlock(&mutex);
}

void nq_watch_attach(const nq_watcher *watcher) {
    nq_watch_lock();
    attached = watcher;
    nq_watch_unlock();
}

void nq_note_signal(int signal_number) {
    int none = 0;
    atomic_compare_exchange_strong(&signal_seen, &none, signal_number);
}

/* Safe in a signal handler. It returns only if no signal came. */
static void clean_up_and_obey_signal(void) {
    nq_clean_up_for_exit();
    const int number = signal_seen;
    if (!number) return;
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
}

void nq_exit_as_sat_solver(void) {
    exits_as_sat_solver = true;
}

static int adapt_exit_code(nq_exit_status code) {
    return code == NQ_EXIT_NO_FULL_ANSWER && exits_as_sat_solver ? NQ_EXIT_OK : (int)code;
}

void nq_exit(nq_exit_status code) {
    nq_watch_lock();
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    nq_progress_end();
    clean_up_and_obey_signal();
    exit(adapt_exit_code(code));
}

/* 0 disarms it. */
static void arm_last_resort(double seconds) {
    const time_t whole = (time_t)seconds;
    const struct itimerval timer = {
        .it_value = {whole, (suseconds_t)((seconds - (double)whole) * 1e6)}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

void nq_watch_begin_overtime(void) {
    arm_last_resort(0);
    in_overtime = true;
}

void nq_watch_end_overtime(void) {
    if (!atomic_exchange(&in_overtime, false)) return;
    if (nq_must_stop(NULL)) {
        arm_last_resort(seconds_to_last_resort);
    } else if (time_is_up_at > 0) {
        arm_last_resort(time_is_up_at - nq_now() + seconds_to_last_resort);
    }
}

bool nq_watch_in_overtime(void) {
    return in_overtime;
}

static void on_last_resort(int signal_number) {
    (void)signal_number;
    static const char message[] = "nq-sat: stopped before the end: the output is incomplete\n";
    /* Standard error may be the very pipe that is full. */
    struct pollfd ready = {.fd = STDERR_FILENO, .events = POLLOUT};
    if (poll(&ready, 1, 0) == 1) (void)!write(STDERR_FILENO, message, sizeof message - 1);
    clean_up_and_obey_signal();
    _exit(adapt_exit_code(NQ_EXIT_NO_FULL_ANSWER));
}

static void on_stop_signal(int signal_number) {
    const int saved = errno;
    if (atomic_exchange(&in_overtime, false) || !signal_seen)
        arm_last_resort(seconds_to_last_resort);
    nq_note_signal(signal_number);
    errno = saved;
}

static _Noreturn void give_up(void) {
    nq_progress_end();
    if (!attached) nq_say("%s before the end: the output is incomplete", nq_stop_reason());
    const nq_exit_status code =
        attached ? attached->give_up(attached->user) : NQ_EXIT_NO_FULL_ANSWER;
    clean_up_and_obey_signal();
    _exit(adapt_exit_code(code));
}

static void *keep_watch(void *unused) {
    double asked_at = 0;
    for (;;) {
        nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_PER_TICK}, NULL);
        if (asked_at == 0 && nq_must_stop(unused)) asked_at = nq_now();
        if (in_overtime) asked_at = 0;
        nq_watch_lock();
        if (attached && attached->tick) attached->tick(attached->user);
        nq_progress_draw();
        if (asked_at > 0 && !in_overtime && nq_now() - asked_at >= seconds_to_give_up) give_up();
        nq_watch_unlock();
    }
    return NULL;
}

/* Without SA_RESTART, so that a read that waits for input returns. */
static void handle(int signal_number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    sigfillset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

void nq_watch_start(double timeout) {
    /* A closed pipe and a file past its limit become failed writes, which can be cleaned up. */
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
    handle(SIGALRM, on_last_resort);
    handle(SIGINT, on_stop_signal);
    handle(SIGTERM, on_stop_signal);
    const bool under_nohup = signal(SIGHUP, SIG_IGN) == SIG_IGN;
    if (!under_nohup) handle(SIGHUP, on_stop_signal);
    if (timeout > 0) {
        time_is_up_at = nq_now() + timeout;
        arm_last_resort(timeout + seconds_to_last_resort);
    }
    pthread_t thread;
    if (nq_start_thread(&thread, keep_watch, NULL)) pthread_detach(thread);
}
