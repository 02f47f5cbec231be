"""IR types, their bytes in memory, exact rounding, and seeded input values."""
import math
import random
from fractions import Fraction
from typing import Any

# An unsigned int, a float (a Python float holds every format exactly), or one of the
# next two.
Value = Any
EITHER_ZERO, UNTOUCHED = "+-0", "untouched"
FILL = b"\xa5"  # What runtime.c writes to the output before each call.


class Type:
    def __init__(
        self, element: str, bits: int, mantissa: int = 0, lanes: int = 0
    ) -> None:
        """An integer has no mantissa bits, and a scalar no lanes."""
        self.element, self.bits, self.mantissa, self.lanes = (
            element,
            bits,
            mantissa,
            lanes,
        )
        self.size, self.ones, self.sign = (
            max(bits // 8, 1),
            (1 << bits) - 1,
            1 << bits - 1,
        )
        self.bias = (1 << bits - mantissa - 2) - 1 if mantissa else 0
        self.infinity, self.tag = (
            2 * self.bias + 1 << mantissa,
            f"v{lanes}{element}" if lanes else element,
        )

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.element}>" if self.lanes else self.element

    def x(self, lanes: int) -> "Type":
        return Type(self.element, self.bits, self.mantissa, lanes)

    def signed(self, value: int) -> int:
        return value - 2 * (value & self.sign)

    def decode(self, bits: int) -> Value:
        if not self.mantissa:
            return bits
        exponent, fraction = divmod(bits & ~self.sign, 1 << self.mantissa)
        if exponent > 2 * self.bias:
            value = math.nan if fraction else math.inf
        else:
            value = math.ldexp(
                fraction + (bool(exponent) << self.mantissa),
                max(exponent, 1) - self.bias - self.mantissa,
            )
        return -value if bits & self.sign and value == value else value

    def encode(self, value: Value) -> int:
        """Wrap an integer; round an int, float or Fraction to nearest, ties to even.
        NaN is quiet and positive.
        """
        if not self.mantissa:
            return value & self.ones
        if value != value:
            return self.infinity | 1 << self.mantissa - 1
        sign = self.sign * (value < 0 or value == 0 and math.copysign(1, value) < 0)
        if abs(value) in (0, math.inf):
            return sign | self.infinity * bool(value)
        size = abs(Fraction(value))
        exponent = size.numerator.bit_length() - size.denominator.bit_length()
        exponent = max(exponent - (size < Fraction(2) ** exponent), 1 - self.bias)
        steps = round(size * Fraction(2) ** (self.mantissa - exponent))
        return sign | min(
            (exponent + self.bias - 1 << self.mantissa) + steps, self.infinity
        )

    def round(self, value: Value) -> Value:
        return (
            value
            if value is None or value is EITHER_ZERO
            else self.decode(self.encode(value))
        )

    def matches(self, expected: Value, data: bytes) -> bool:
        if expected is UNTOUCHED:
            return data == FILL * len(data)
        actual = self.decode(int.from_bytes(data, "little"))
        return (
            actual == 0 if expected is EITHER_ZERO else repr(actual) == repr(expected)
        )


I1, I8, I16, I32, I64, I128 = (
    Type(f"i{bits}", bits) for bits in (1, 8, 16, 32, 64, 128)
)
HALF, BFLOAT, FLOAT, DOUBLE = (
    Type("half", 16, 10),
    Type("bfloat", 16, 7),
    Type("float", 32, 23),
    Type("double", 64, 52),
)


class Source(random.Random):
    # MVE vector instructions flush single-precision subnormals, whatever the compiler
    # does.
    flushes = False

    def usable(self, kind: Type, value: Value) -> bool:
        tiny = (
            self.flushes
            and kind.bias == FLOAT.bias
            and isinstance(value, float)
            and 0 < abs(value) <= 2.0**-126
        )
        return value is not None and not tiny

    def value(self, kind: Type) -> Value:
        bits, sign = self.getrandbits(kind.bits), self.choice((1, -1))
        if not kind.mantissa:
            edge = self.choice((0, 1, -1, kind.sign, kind.sign - 1))
            near_power = sign * (
                (1 << self.randrange(kind.bits))
                + (1 << self.randrange(kind.bits))
                + self.randint(-1, 1)
            )
            return (
                self.choice(
                    (
                        edge,
                        bits,
                        near_power,
                        self.randrange(kind.bits),
                        bits >> self.randrange(kind.bits),
                    )
                )
                & kind.ones
            )
        edge = kind.decode(
            self.choice(
                (
                    0,
                    0,
                    1,
                    bits % (1 << kind.mantissa),
                    kind.infinity - 1,
                    kind.infinity,
                    kind.ones,
                )
            )
        )
        scale = self.choice((self.randint(-3, 8), self.randint(-26, 65)))
        near_tie = (
            1
            + 2.0 ** -self.choice((8, 11, 24))
            + self.randint(-1, 1) * 2.0**-kind.mantissa
        )
        choices = (
            edge,
            edge,
            kind.decode(bits),
            self.randrange(20) / 2,
            self.uniform(1, 2) * 2.0**scale,
            near_tie * 2.0**scale,
        )
        value = kind.round(sign * self.choice(choices))
        return value if self.usable(kind, value) else self.value(kind)
