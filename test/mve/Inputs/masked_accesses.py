#!/usr/bin/env python3
"""Print IR for masked accesses of every shape, and a table of them for guard.c."""

import itertools

SIGNATURE = "(ptr %base, ptr %indices, ptr %flags, ptr %data)"


def access(kind: str, lanes: int, size: int, index_size: int) -> str:
    data, mask = f"<{lanes} x i{8 * size}>", f"<{lanes} x i1>"
    lines = [
        f"%f = load <{lanes} x i8>, ptr %flags, align 1",
        f"%m = icmp ne <{lanes} x i8> %f, zeroinitializer",
        f"%d = load {data}, ptr %data, align 4",
    ]
    address = f"ptr align {size} %base"
    if index_size:
        index = f"<{lanes} x i{8 * index_size}>"
        lines.append(f"%i = load {index}, ptr %indices, align 4")
        lines.append(f"%p = getelementptr i{8 * size}, ptr %base, {index} %i")
        address = f"<{lanes} x ptr> align {size} %p"
    if kind in ("load", "gather"):
        lines.append(f"%r = call {data} @llvm.masked.{kind}(")
        lines.append(f"  {address}, {mask} %m, {data} %d)")
        lines.append(f"store {data} %r, ptr %data, align 4")
    else:
        lines.append(f"call void @llvm.masked.{kind}({data} %d, {address}, {mask} %m)")
    return "\n".join(lines)


def main() -> None:
    print('target triple = "thumbv8.1m.main-none-eabihf"')
    rows = []
    for lanes, size, index_size, stores in itertools.product(
        (4, 8, 16), (1, 2, 4), (0, 1, 2, 4), (0, 1)
    ):
        kind = (("load", "store"), ("gather", "scatter"))[index_size > 0][stores]
        name = f"@{kind}.{lanes}.{size}.{index_size}"
        print(f'define void {name}{SIGNATURE} nounwind "target-cpu"="cortex-m55" {{')
        print(access(kind, lanes, size, index_size), "\nret void\n}")
        shape = ", ".join(f"i32 {n}" for n in (lanes, size, index_size, stores))
        rows.append(f"%row {{ptr {name}, {shape}}}")
    rows.append("%row zeroinitializer")
    print("%row = type {ptr, i32, i32, i32, i32}")
    print(f"@accesses = constant [{len(rows)} x %row] [{', '.join(rows)}]")


if __name__ == "__main__":
    main()
