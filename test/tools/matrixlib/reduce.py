"""The reduce family: every llvm.vector.reduce intrinsic."""
import functools
import itertools
import math
from collections.abc import Iterator

from .arithmetic import FLOAT_MODELS, integer_models
from .cell import Cell, Trial, call
from .values import DOUBLE, FLOAT, HALF, I1, I8, I16, I32, I64, I128, Source, Type

LANES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 15, 16, 17, 24, 31, 32, 33, 48, 64)
FLOAT_STEPS = {
    "fadd": "fadd",
    "fmul": "fmul",
    "fmin": "minnum",
    "fmax": "maxnum",
    "fminimum": "minimum",
    "fmaximum": "maximum",
}


def reduction(name: str, t: Type, flags: str = "") -> Cell:
    step = FLOAT_MODELS[FLOAT_STEPS[name]] if t.mantissa else integer_models(t)[name]
    starts = int(name in ("fadd", "fmul"))
    neutral = {
        "mul": 1,
        "and": -1,
        "umin": -1,
        "smin": t.sign - 1,
        "smax": t.sign,
        "fadd": -0.0,
        "fmul": 1,
        "fmin": math.nan,
        "fmax": math.nan,
        "fminimum": math.inf,
        "fmaximum": -math.inf,
    }.get(name, 0)

    def trial(source: Source, number: int) -> Trial:
        count, sign = t.lanes + starts, source.choice((1, -1))
        if (
            flags and name == "fadd"
        ):  # Reassociation gets values that are exact in any order.
            values = [source.randint(-30, 30) if number else -0.0 for _ in range(count)]
        elif flags:
            values = source.sample(
                [3, -3, 5, 0.5, -2, 0.25]
                + [source.choice((1, -1, -1)) for _ in range(count)],
                count,
            )
        elif number < count:  # Each lane in turn decides the result alone.
            values = [
                source.value(t) if index == number else neutral
                for index in range(count)
            ]
        elif number % 3 == 0:
            values = [source.value(t) for _ in range(count)]
        elif (
            number % 6 == 1
        ):  # All alike, which exposes padding lanes that are not neutral.
            values = [source.choice((neutral, source.value(t)))] * count
        else:  # Of one sign, and neither absorbing nor overflowing.
            values = [
                sign
                * (
                    source.uniform(0.5, 1.7)
                    if t.mantissa
                    else source.getrandbits(t.bits - 1) | 1
                )
                for _ in range(count)
            ]
        values = [t.round(value) for value in values]
        return [values[:1]] * starts + [values[starts:]], [
            functools.reduce(lambda a, b: t.round(step(a, b)), values)
        ]

    operands = [t.x(0)] * starts + [t]
    body = call(f"vector.reduce.{name}", t.x(0), operands, flags=flags)
    return Cell(
        f"reduce.{name}.{flags}".rstrip("."), t.tag, operands, t.x(0), body, trial
    )


def reduce_cells() -> Iterator[Cell]:
    for kind, lanes in itertools.product(
        (I1, I8, I16, I32, I64, I128, HALF, FLOAT, DOUBLE), LANES
    ):
        for name in (
            FLOAT_STEPS
            if kind.mantissa
            else "add mul and or xor smin smax umin umax".split()
        ):
            yield reduction(name, kind.x(lanes))
            if name in ("fadd", "fmul"):
                yield reduction(name, kind.x(lanes), "reassoc")
