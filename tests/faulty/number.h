/* Natural numbers of any size. An operation frees its operand. */
#ifndef FAULTY_NUMBER_H
#define FAULTY_NUMBER_H

#include "list.h"

/* Groups of nine decimal digits, lowest first. Zero has none. */
typedef int_list number;

number power_of_two(int exponent);
void add_to(number *sum, number operand);
void multiply_by(number *product, number operand);
void print_number(const number *value);

#endif
