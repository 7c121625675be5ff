#include "base/digits.h"

#define ONE_MORE(p) p "0", p "1", p "2", p "3", p "4", p "5", p "6", p "7", p "8", p "9"
#define TWO_MORE(p)                                                                                \
    ONE_MORE(p "0"), ONE_MORE(p "1"), ONE_MORE(p "2"), ONE_MORE(p "3"), ONE_MORE(p "4"),           \
        ONE_MORE(p "5"), ONE_MORE(p "6"), ONE_MORE(p "7"), ONE_MORE(p "8"), ONE_MORE(p "9")
#define THREE_MORE(p)                                                                              \
    TWO_MORE(p "0"), TWO_MORE(p "1"), TWO_MORE(p "2"), TWO_MORE(p "3"), TWO_MORE(p "4"),           \
        TWO_MORE(p "5"), TWO_MORE(p "6"), TWO_MORE(p "7"), TWO_MORE(p "8"), TWO_MORE(p "9")

const char nq_four_digits[10000][4] = {
    THREE_MORE("0"), THREE_MORE("1"), THREE_MORE("2"), THREE_MORE("3"), THREE_MORE("4"),
    THREE_MORE("5"), THREE_MORE("6"), THREE_MORE("7"), THREE_MORE("8"), THREE_MORE("9")};
