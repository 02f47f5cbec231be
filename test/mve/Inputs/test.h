/* What start.c gives the test programs. */
void print(const char *text);
/* Report a wrong result, and stop. */
void fail(const char *what);
void randomize(void *data, unsigned size);

#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#define VECTOR(type, lanes) type __attribute__((ext_vector_type(lanes)))
