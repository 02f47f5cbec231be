"""IR that grows with one number, for the benchmark."""

from collections.abc import Callable, Iterable

STEPS = ("add", "xor", "mul", "sub", "or", "shl")


def define(parameters: str, body: Iterable[str], name: str = "f") -> str:
    return "\n".join([f"define i32 @{name}({parameters}) {{", *body, "}\n"])


def mark_unoptimized(module: str) -> str:
    """Give each function the attributes that clang does at -O0."""
    return module.replace(") {\n", ") noinline optnone {\n")


def compute(size: int) -> list[str]:
    """Take %v0 to %v`size` by way of loads, constants and stores."""
    return [
        f"%p{i} = getelementptr i32, ptr %p, i32 {i}\n"
        f"%x{i} = load i32, ptr %p{i}\n"
        f"%y{i} = {STEPS[i % len(STEPS)]} i32 %v{i}, "
        f"{i % 31 if i % 6 == 5 else i + 3}\n"
        f"%v{i + 1} = add i32 %x{i}, %y{i}\n"
        f"store i32 %v{i + 1}, ptr %p{i}"
        for i in range(size)
    ]


def functions(size: int) -> str:
    """Small functions with a loop, a comparison and a call each."""
    body = [
        "entry: br label %loop",
        "loop: %v0 = phi i32 [%n, %entry], [%v6, %loop]",
        *compute(6),
        "%again = icmp slt i32 %v6, %n",
        "br i1 %again, label %loop, label %exit",
        "exit: %r = call i32 @callee(ptr %p, i32 %v6)",
        "ret i32 %r",
    ]
    definitions = (define("ptr %p, i32 %n", body, f"f{i}") for i in range(size))
    return "declare i32 @callee(ptr, i32)\n" + "".join(definitions)


def block(size: int) -> str:
    return define("ptr %p, i32 %v0", [*compute(size // 5), f"ret i32 %v{size // 5}"])


def switch(size: int) -> str:
    cases = " ".join(f"i32 {7 * i}, label %b{i}" for i in range(size))
    blocks = (f"b{i}: store i32 {i}, ptr %p\nbr label %exit" for i in range(size))
    values = "".join(f", [{i}, %b{i}]" for i in range(size))
    start = f"entry: switch i32 %n, label %exit [{cases}]"
    end = f"exit: %r = phi i32 [%n, %entry]{values}\nret i32 %r"
    return define("ptr %p, i32 %n", [start, *blocks, end])


def add_up(size: int) -> list[str]:
    sums = (f"%s{i + 1} = add i32 %s{i}, %a{i}" for i in range(size))
    return [*sums, f"ret i32 %s{size}"]


def arguments(size: int) -> str:
    return define(
        "i32 %s0" + "".join(f", i32 %a{i}" for i in range(size)), add_up(size)
    )


def phis(size: int) -> str:
    start = "entry: br i1 %c, label %other, label %join\nother: br label %join\njoin:"
    joins = (f"%a{i} = phi i32 [{i}, %entry], [%s0, %other]" for i in range(size))
    return define("i1 %c, i32 %s0", [start, *joins, *add_up(size)])


def lanes(size: int) -> str:
    kind = f"<{size} x i32>"
    return define(
        "ptr %p, ptr %q",
        [
            f"%a = load {kind}, ptr %p, align 4\n%b = load {kind}, ptr %q, align 4",
            f"%c = mul {kind} %a, %b\nstore {kind} %c, ptr %p, align 4",
            f"%r = call i32 @llvm.vector.reduce.add({kind} %c)\nret i32 %r",
        ],
    )


# Each shape with its small and its tenfold size.
GROWING: dict[str, tuple[Callable[[int], str], int, int]] = {
    "instructions in a block": (block, 2000, 20000),
    "cases of a switch": (switch, 500, 5000),
    "arguments": (arguments, 500, 5000),
    "phis": (phis, 500, 5000),
    "lanes": (lanes, 400, 4096),
}
