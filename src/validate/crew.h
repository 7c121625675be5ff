/* The same work on several threads. */
#ifndef NQ_VALIDATE_CREW_H
#define NQ_VALIDATE_CREW_H

/* Runs `work` on this thread and on as many of the others as the system gives, and waits for all.
 */
void nq_run_crew(unsigned threads, void *(*work)(void *), void *user);

#endif
