/* The parts of the man page and the completions that come from the tables of commands and flags.
 * They run during the build, and fill the templates in packaging/. */
#ifndef NQ_CLI_DESCRIBE_DESCRIBE_H
#define NQ_CLI_DESCRIBE_DESCRIBE_H

void nq_print_man_title(void);
void nq_print_man_synopsis(void);
void nq_print_man_commands(void);
void nq_print_man_options(void);
void nq_print_man_examples(void);

void nq_print_bash_commands(void);
void nq_print_bash_flags(void);
void nq_print_bash_values(void);

void nq_print_zsh_commands(void);
void nq_print_zsh_flags(void);

#endif
