"""The int, float and bf16 families: operations that work lane by lane."""
import functools
import itertools
import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction

from .cell import Cell, call, lanewise
from .values import DOUBLE, EITHER_ZERO, FLOAT, I1, I8, I16, I32, I64, I128, Type, Value

Models = dict[str, Callable[..., Value]]
LANES = (0, 1, 2, 3, 4, 7, 8, 16)
INSTRUCTIONS = (
    "add sub mul and or xor shl lshr ashr udiv urem sdiv srem fadd fsub fmul fdiv frem"
    " fneg".split()
)


def integer_models(t: Type) -> Models:
    s, n = t.signed, t.bits

    def quotient(a: int, b: int) -> int | None:
        return int(Fraction(s(a), s(b))) if b and (a, b) != (t.sign, t.ones) else None

    def clamp(value: int) -> int:
        return max(-t.sign, min(value, t.sign - 1))

    return {
        "add": lambda a, b: a + b,
        "sub": lambda a, b: a - b,
        "mul": lambda a, b: a * b,
        "and": lambda a, b: a & b,
        "or": lambda a, b: a | b,
        "xor": lambda a, b: a ^ b,
        "shl": lambda a, b: a << b if b < n else None,
        "sshl.sat": lambda a, b: clamp(s(a) << b) if b < n else None,
        "lshr": lambda a, b: a >> b if b < n else None,
        "ushl.sat": lambda a, b: min(a << b, t.ones) if b < n else None,
        "ashr": lambda a, b: s(a) >> b if b < n else None,
        "abs": lambda a: abs(s(a)),
        "udiv": lambda a, b: a // b if b else None,
        "urem": lambda a, b: a % b if b else None,
        "sdiv": quotient,
        "srem": lambda a, b: None if (q := quotient(a, b)) is None else a - q * b,
        "sadd.sat": lambda a, b: clamp(s(a) + s(b)),
        "uadd.sat": lambda a, b: min(a + b, t.ones),
        "ssub.sat": lambda a, b: clamp(s(a) - s(b)),
        "usub.sat": lambda a, b: max(a - b, 0),
        "smin": lambda a, b: min(a, b, key=s),
        "smax": lambda a, b: max(a, b, key=s),
        "umin": lambda a, b: min(a, b),
        "umax": lambda a, b: max(a, b),
        "ctpop": lambda a: a.bit_count(),
        "ctlz": lambda a: n - a.bit_length(),
        "cttz": lambda a: (~a & a - 1 & t.ones).bit_count(),
        "bswap": lambda a: int.from_bytes(a.to_bytes(t.size, "little"), "big"),
        "bitreverse": lambda a: int(f"{a:0{n}b}"[::-1], 2),
        "fshl": lambda a, b, c: (a << n | b) << c % n >> n,
        "fshr": lambda a, b, c: (a << n | b) >> c % n,
    }


def exact(formula: Callable[..., Value], *inputs: float) -> Value:
    """Fractions give every finite, non-zero result; the host's doubles give only
    infinities, NaN and the sign of zero.
    """
    return (
        all(map(math.isfinite, inputs))
        and formula(*map(Fraction, inputs))
        or formula(*inputs)
    )


def extreme(
    pick: Callable[..., float], keeps_nan: bool, orders_zeros: bool, a: Value, b: Value
) -> Value:
    if a != a or b != b:
        return math.nan if keeps_nan else a if b != b else b
    if a in (0, EITHER_ZERO) and b == 0 and not orders_zeros:
        return a if repr(a) == repr(b) else EITHER_ZERO
    return pick(
        a, b, key=lambda v: (0, 0) if v is EITHER_ZERO else (v, math.copysign(1, v))
    )


def integral(to_int: Callable[[Fraction], int]) -> Callable[[float], float]:
    return lambda a: math.copysign(to_int(Fraction(a)), a) if math.isfinite(a) else a


FLOAT_MODELS: Models = {
    "fadd": lambda a, b: exact(operator.add, a, b),
    "fsub": lambda a, b: exact(operator.sub, a, b),
    "fmul": lambda a, b: exact(operator.mul, a, b),
    "fdiv": lambda a, b: (
        exact(operator.truediv, a, b) if b else a * math.copysign(math.inf, b)
    ),
    "frem": lambda a, b: math.fmod(a, b) if b and not math.isinf(a) else math.nan,
    "fma": lambda a, b, c: (
        c
        if math.isinf(c) and math.isfinite(a) and math.isfinite(b)
        else exact(lambda x, y, z: x * y + z, a, b, c)
    ),
    "sqrt": lambda a: (
        math.nan if a < 0 else math.sqrt(a)
    ),  # Rounding twice is harmless: 53 >= 2 * 24 + 2.
    "fneg": lambda a: -a,
    "fabs": lambda a: abs(a),
    "copysign": lambda a, b: math.copysign(a, b),
    "canonicalize": lambda a: a,
    "floor": integral(math.floor),
    "ceil": integral(math.ceil),
    "trunc": integral(int),
    "rint": integral(round),
    "nearbyint": integral(round),
    "roundeven": integral(round),
    "round": integral(lambda a: int(abs(a) + Fraction(1, 2))),
    **{
        pick.__name__
        + suffix: lambda a, b, f=functools.partial(
            extreme, pick, suffix == "imum", suffix != "num"
        ): f(a, b)
        for pick in (min, max)
        for suffix in ("num", "imum", "imumnum")
    },
}


def same_type_cells(t: Type, models: Models, predicates: Models) -> Iterator[Cell]:
    for name, model in models.items():
        operands = [t] * (model.__code__.co_argcount - len(model.__defaults__ or ()))
        body = call(name, t, operands, ", i1 false" * (name in ("abs", "ctlz", "cttz")))
        if name in INSTRUCTIONS:
            body = f"%r = {name} {t} %a0" + ", %a1" * (len(operands) - 1)
        if (name, t.bits) != ("bswap", 8):
            yield lanewise(name, operands, t, body, model)
    for name, holds in predicates.items():
        body = (
            f"%c = {'fcmp' if t.mantissa else 'icmp'} {name} {t} %a0, %a1\n%r = select"
            f" {I1.x(t.lanes)} %c, {t} %a2, {t} %a3"
        )
        yield lanewise(
            f"select.{name}",
            [t] * 4,
            t,
            body,
            lambda a, b, c, d, holds=holds: c if holds(a, b) else d,
        )


def convert(
    name: str, old: Type, new: Type, model: Callable[[Value], Value] = lambda a: a
) -> Cell:
    return lanewise(
        name,
        [old],
        new,
        call(name, new, [old]) if "." in name else f"%r = {name} {old} %a0 to {new}",
        model,
    )


def int_cells() -> Iterator[Cell]:
    for t in (kind.x(lanes) for kind in (I8, I16, I32, I64, I128) for lanes in LANES):
        predicates = {
            sign
            + name: lambda a, b, f=getattr(operator, name), key=key: f(key(a), key(b))
            for sign, key in (("u", int), ("s", t.signed))
            for name in ("lt", "le", "gt", "ge")
        }
        yield from same_type_cells(
            t, integer_models(t), {"eq": operator.eq, "ne": operator.ne, **predicates}
        )
        for narrow in (
            kind.x(t.lanes) for kind in (I1, I8, I16, I32, I64) if kind.bits < t.bits
        ):
            yield from (
                convert("zext", narrow, t),
                convert("sext", narrow, t, narrow.signed),
                convert("trunc", t, narrow),
            )


def float_cells(*kinds: Type) -> Iterator[Cell]:
    predicates = {
        order
        + name: lambda a, b, f=getattr(operator, name), order=order: (
            order == "u" if a != a or b != b else f(a, b)
        )
        for order in "ou"
        for name in ("eq", "ne", "lt", "le", "gt", "ge")
    }
    predicates |= {
        "ord": lambda a, b: a == a and b == b,
        "uno": lambda a, b: a != a or b != b,
    }
    for t in (kind.x(lanes) for kind in kinds for lanes in LANES):
        yield from same_type_cells(t, FLOAT_MODELS, predicates)
        for wide in (kind.x(t.lanes) for kind in (FLOAT, DOUBLE) if kind.bits > t.bits):
            yield from (convert("fpext", t, wide), convert("fptrunc", wide, t))
        for i, s in itertools.product(
            (kind.x(t.lanes) for kind in (I8, I16, I32, I64)), "su"
        ):
            low, high = (-i.sign, i.sign - 1) if s == "s" else (0, i.ones)
            yield convert(f"{s}itofp", i, t, i.signed if s == "s" else int)
            yield convert(
                f"fpto{s}i",
                t,
                i,
                lambda a, low=low, high=high: (
                    int(a) if low - 1 < a < high + 1 else None
                ),
            )
            yield convert(
                f"fpto{s}i.sat",
                t,
                i,
                lambda a, low=low, high=high: (
                    int(max(low, min(a, high))) if a == a else 0
                ),
            )
