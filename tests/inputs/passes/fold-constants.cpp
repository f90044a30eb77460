enum class Colour : unsigned char { red = 1, green };
struct Bits { int f : 3; };

unsigned long changes_size() { return sizeof(long) * 3 - 1; }
bool changes_enum() { return Colour::red < Colour::green; }

int leaves_overflow() { return 2147483647 + 1; }
int leaves_division_by_zero() { return 1 / 0; }
