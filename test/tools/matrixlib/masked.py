"""The masked family: llvm.masked.load, store, gather and scatter."""
import itertools
from collections.abc import Iterator

from .cell import Cell, Trial
from .values import FLOAT, HALF, I1, I8, I16, I32, I64, UNTOUCHED, Source, Type

TABLE = 32  # Elements of memory that an access can reach.


def access(
    name: str, t: Type, offset: Type = I8, extend: str = "", unit: str = ""
) -> Cell:
    """Operands: mask, data or pass-through, memory, offsets, and a bias to the base
    that lets offsets span their type.
    """
    reads, offsets, stride = (
        name in ("load", "gather"),
        offset.x(t.lanes),
        t.size if unit == "bytes" else 1,
    )
    body, base, step = (
        "",
        "%p2" if reads else "%out",
        "i8" if unit == "bytes" else t.element,
    )
    address = f"PTR align {t.size} {base}"
    if extend:
        body = (
            f"%bias = load INDEX, PTR %p4\n%base = getelementptr {step}, PTR {base},"
            f" INDEX %bias\n%wide = {extend} {offsets} %a3 to <{t.lanes} x"
            f" INDEX>\n%each = getelementptr {step}, PTR %base, <{t.lanes} x INDEX>"
            " %wide\n"
        )
        address = f"<{t.lanes} x PTR> align {t.size} %each"
    body += (
        f"%r = call {t} @llvm.masked.{name}({address}, {I1.x(t.lanes)} %a0, {t} %a1)"
        if reads
        else f"call void @llvm.masked.{name}({t} %a1, {address}, {I1.x(t.lanes)} %a0)"
    )

    def trial(source: Source, number: int) -> Trial:
        mask = [number if number < 2 else source.getrandbits(1) for _ in range(t.lanes)]
        data, memory = (
            [source.value(t) for _ in range(count)] for count in (t.lanes, TABLE)
        )
        places = [
            source.randrange(TABLE) if extend else lane for lane in range(t.lanes)
        ]
        room = offset.ones + 1 - TABLE * stride
        first = source.choice(
            (0, room // 2, room, source.randrange(room))
        ) - offset.sign * (extend == "sext")
        chosen = [
            first + place * stride if on else source.value(offset)
            for on, place in zip(mask, places)
        ]
        written = {
            place: value for on, place, value in zip(mask, places, data) if on
        }  # The highest lane wins.
        loaded = [
            memory[place] if on else value
            for on, place, value in zip(mask, places, data)
        ]
        return [mask, data, memory, chosen, [-first]], (
            loaded
            if reads
            else [written.get(place, UNTOUCHED) for place in range(TABLE)]
        )

    shape = t.tag + f".{extend}.{offset}.{unit}" * bool(extend)
    return Cell(
        f"masked.{name}",
        shape,
        [I1.x(t.lanes), t, t.x(TABLE), offsets, I64],
        t if reads else t.x(TABLE),
        body,
        trial,
    )


def masked_cells() -> Iterator[Cell]:
    for t in (
        kind.x(lanes) for kind in (I8, I16, I32, HALF, FLOAT) for lanes in (2, 4, 8, 16)
    ):
        yield from (access("load", t), access("store", t))
        units = ("elements", "bytes")[: t.size]
        for name, offset, extend, unit in itertools.product(
            ("gather", "scatter"), (I8, I16, I32), ("sext", "zext"), units
        ):
            yield access(name, t, offset, extend, unit)
