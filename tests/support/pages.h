/* Runs the console blocks of Markdown pages. A line that starts with "$ " is a command, and the
 * lines after it are its output, where a last line "..." stands for any rest. */
#ifndef NQ_TESTS_PAGES_H
#define NQ_TESTS_PAGES_H

/* `pattern` is a glob, with braces. Each page gets an empty folder. */
void run_pages(const char *pattern);

#endif
