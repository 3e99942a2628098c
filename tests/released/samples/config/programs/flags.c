#include <stdio.h>
#include <three.h>

int main(void) { printf("%d %d %d\n", FROM_TOOL, FROM_FLAGS, FROM_HEADER); }
