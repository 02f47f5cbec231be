#!/usr/bin/env python3
"""Print random functions for differ.py, like those that clang makes at -O0.

They are statements and branches on scalars, with no undefined behaviour. Some
have operations that the direct selector declines, so that values cross both ways.
"""

import argparse
import random

from random_ir import FLOAT_PREDICATES, INTEGER_PREDICATES

INTEGERS = ["i1", "i8", "i16", "i32", "i32", "i64", "i64"]
FLOATS = ["float", "double"]
EDGES = [0, 0, 1, -1, 2, 5, 8, 0x7F, 0x80, 0xFF0, 0xFFF, 0x1000, 0x1001, 0xFFF000]
EDGES += [-4095, -4096, -0x1000000, 1 << 15, 1 << 31, 1 << 32, 1 << 40, 1 << 63]
FLOAT_EDGES = ["0.0", "-0.0", "1.0", "-2.5", "100.0", "0x3FB99999A0000000"]
# A function uses WINDOW bytes of each object, around one of FAR from its middle.
OBJECTS = "%local", "@near", "@exported"
REACH, WINDOW = 34000, 1024
FAR = [-REACH + near for near in (512, 515, 4096, 4099, 32760, 32768)] + [0, 32768]
PRELUDE = f"""
@near = internal global [{2 * REACH} x i8] zeroinitializer, align 16
@exported = global [{2 * REACH} x i8] zeroinitializer, align 1
@word = internal global i64 0
attributes #0 = {{ noinline optnone }}
define internal i32 @same(i32 %x) {{
  ret i32 %x
}}
"""


def bits(kind):
    return int(kind[1:])


class Function:
    def __init__(self, name, source):
        self.name, self.random = name, source
        self.is_mixed = self.pick(0, 1)
        self.lines, self.helpers = [], []
        self.count, self.block = 0, "entry"
        kinds = [self.any_kind() for _ in range(self.pick(2, 4, 7, 12))]
        self.parameters = [(kind, f"%a{index}") for index, kind in enumerate(kinds)]
        # The values that dominate the next instruction.
        self.known = list(self.parameters)
        self.objects = [(name, self.pick(*FAR)) for name in OBJECTS]

    def pick(self, *choices):
        return self.random.choice(choices)

    def any_kind(self):
        return self.pick(*INTEGERS, *FLOATS)

    def fresh(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def emit(self, text):
        name = self.fresh("%v")
        self.lines.append(f"{name} = {text}")
        return name

    def constant(self, kind):
        if kind in FLOATS:
            return self.pick(*FLOAT_EDGES)
        return str(self.pick(*EDGES, self.random.getrandbits(64)) % 2 ** bits(kind))

    def value(self, kind, depth=3):
        known = [name for other, name in self.known if other == kind]
        if not self.pick(*range(5)):
            return self.constant(kind)
        if depth <= 0 or not self.pick(*range(6)):
            if known and self.pick(0, 1):
                return self.pick(*known)
            return self.load(kind, depth)
        makers = [self.arithmetic] * 4 + [self.convert] * 2
        makers += [self.select, self.call, self.load, self.member]
        makers += [self.compare] * 8 * (kind == "i1") + [self.declined] * self.is_mixed
        name = self.pick(*makers)(kind, depth - 1)
        if not self.pick(*range(5)):
            self.known.append((kind, name))
        return name

    def typed(self, kind, depth):
        return f"{kind} {self.value(kind, depth)}"

    def index(self, depth):
        """From -8 to 15."""
        narrow, wide = self.pick("i8", "i32", "i32", "i64"), self.pick(0, 1, 1)
        name = self.emit(f"and {self.typed(narrow, depth - 1)}, 15")
        extension = self.pick("zext", "sext")
        if extension == "sext":
            name = self.emit(f"sub {narrow} {name}, 8")
        if wide and narrow != "i64":
            return f"i64 {self.emit(f'{extension} {narrow} {name} to i64')}"
        return f"{narrow} {name}"

    def address(self, depth):
        base, far = self.pick(*self.objects, *[("%memory", 0)] * 2)
        if base == "%memory":
            pointer = "%middle"
        elif base == "%local":
            pointer = self.offset(base, REACH + far)
        else:
            pointer = f"getelementptr (i8, ptr {base}, i64 {REACH + far})"
        for _ in range(self.pick(0, 1, 1, 2)):
            kind = self.pick("i8", "i16", "i32", "i64", "[3 x i8]", "{i8, [2 x i16]}")
            indices = self.index(depth) if depth > 0 else f"i32 {self.pick(-3, 0, 7)}"
            if kind[0] == "{":
                indices += f", i32 1, i64 {self.pick(0, 1)}"
            pointer = self.emit(f"getelementptr {kind}, ptr {pointer}, {indices}")
        return pointer

    def place(self, depth):
        simple = self.pick("@word", "%slot", None, None, None, None)
        return f"ptr {simple or self.address(depth)}, align 1"

    def load(self, kind, depth):
        if kind in FLOATS:
            return self.emit(f"sitofp i16 {self.load('i16', depth)} to {kind}")
        if kind == "i1":
            return self.emit(f"trunc i8 {self.load('i8', depth)} to i1")
        return self.emit(
            f"load {self.pick('', 'volatile')} {kind}, {self.place(depth)}"
        )

    def arithmetic(self, kind, depth):
        left = self.typed(kind, depth)
        if kind in FLOATS:
            name = self.pick("fadd", "fsub", "fmul", "fdiv", "fneg")
            if name == "fneg":
                return self.emit(f"fneg {left}")
            right = "-2.5" if name == "fdiv" else self.value(kind, depth)
            return self.emit(f"{name} {left}, {right}")
        names = "and or xor add sub mul".split()
        if kind != "i1":
            names = 2 * names + "shl lshr ashr udiv sdiv urem srem".split()
        name, right = self.pick(*names), self.value(kind, depth)
        if name in ("shl", "lshr", "ashr"):
            masked = self.emit(f"and {kind} {right}, {bits(kind) - 1}")
            right = self.pick(masked, self.random.randrange(bits(kind)))
        elif name[1:] in ("div", "rem"):
            # Neither 0 nor -1.
            right = self.emit(f"and {kind} {self.emit(f'or {kind} {right}, 2')}, -2")
        return self.emit(f"{name} {left}, {right}")

    def convert(self, kind, depth):
        old = self.any_kind()
        if kind in FLOATS and old in FLOATS and old != kind:
            name = "fpext" if old == "float" else "fptrunc"
        elif kind in FLOATS:
            old, name = self.pick(*INTEGERS), self.pick("sitofp", "uitofp")
        elif old in FLOATS and kind != "i1":
            small = self.emit(f"and {self.typed('i8', depth)}, 127")
            source = self.emit(f"uitofp i8 {small} to {old}")
            return self.emit(f"fpto{self.pick('s', 'u')}i {old} {source} to {kind}")
        elif old in FLOATS or old == kind:
            wide = self.pick(*INTEGERS)
            pointer = self.emit(f"inttoptr {self.typed(wide, depth)} to ptr")
            return self.emit(f"ptrtoint ptr {pointer} to {kind}")
        else:
            name = "trunc" if bits(old) > bits(kind) else self.pick("zext", "sext")
        return self.emit(f"{name} {self.typed(old, depth)} to {kind}")

    def compare(self, _, depth):
        kind = self.any_kind()
        left = self.typed(kind, depth)
        if kind in FLOATS:
            nan = "0x7FF8000000000000"
            right = self.pick(*[self.value(kind, depth)] * 4, nan)
            return self.emit(f"fcmp {self.pick(*FLOAT_PREDICATES)} {left}, {right}")
        right = self.value(kind, self.pick(0, depth))
        if not self.pick(0, 1, 2):
            mask = self.pick(right, 1 << self.random.randrange(bits(kind)))
            masked = self.emit(f"and {left}, {mask}")
            return self.emit(f"icmp {self.pick('eq', 'ne')} {kind} {masked}, 0")
        right = self.pick(right, right, right, 0, -1)
        return self.emit(f"icmp {self.pick(*INTEGER_PREDICATES)} {left}, {right}")

    def select(self, kind, depth):
        arms = f"{self.typed(kind, depth)}, {self.typed(kind, depth)}"
        return self.emit(f"select {self.typed('i1', depth)}, {arms}")

    def helper(self, kind, parameters, body):
        name = self.fresh(f"@{self.name}_")
        self.helpers.append(
            f"define internal {kind} {name}({parameters}) #0 {{\n{body}\n}}"
        )
        return name

    def call(self, kind, depth):
        if kind == "i32" and self.pick(0, 1):
            # The callee shows the whole register.
            narrow, extension = self.pick("i1", "i8", "i16"), self.pick("sign", "zero")
            argument = f"{narrow} {extension}ext {self.value(narrow, depth)}"
            return self.emit(f"call i32 @same({argument})")
        kinds = [self.any_kind() for _ in range(self.pick(0, 1, 3, 8, 11))]
        position = self.random.randint(0, len(kinds))
        kinds.insert(position, kind)
        parameters = ", ".join(f"{each} %a{index}" for index, each in enumerate(kinds))
        callee = self.helper(kind, parameters, f"ret {kind} %a{position}")
        if self.pick(0, 1):
            callee = self.emit(f"getelementptr i8, ptr {callee}, i64 0")
        arguments = ", ".join(self.typed(each, min(depth, 1)) for each in kinds)
        return self.emit(f"call {kind} {callee}({arguments})")

    def member(self, kind, depth):
        """Through a struct or an array."""
        kinds = [self.pick(kind, self.any_kind()) for _ in range(self.pick(1, 2, 4))]
        position = self.random.randrange(len(kinds))
        kinds[position] = kind
        whole = "{%s}" % ", ".join(kinds)
        if len(set(kinds)) == 1 and self.pick(0, 1, 1):
            whole = f"[{len(kinds)} x {kind}]"
        value = "zeroinitializer"
        for index, each in enumerate(kinds):
            if self.pick(0, 1, 1, 1):
                part = self.typed(each, min(depth, 1))
                value = self.emit(f"insertvalue {whole} {value}, {part}, {index}")
        if self.pick(0, 1):
            self.lines.append(f"store {whole} {value}, ptr %scratch")
            value = self.emit(f"load {whole}, ptr %scratch")
        if self.pick(0, 1):
            before = [self.pick("i64", "double")] * self.pick(0, 1, 6, 7)
            parameters = ", ".join([*before, f"{whole} %x"])
            callee = self.helper(whole, parameters, f"ret {whole} %x")
            arguments = [*(f"{each} undef" for each in before), f"{whole} {value}"]
            value = self.emit(f"call {whole} {callee}({', '.join(arguments)})")
        return self.emit(f"extractvalue {whole} {value}, {position}")

    def declined(self, kind, depth):
        operand = self.typed(kind, depth)
        if self.pick(0, 1):
            lanes = self.emit(f"insertelement <2 x {kind}> poison, {operand}, i32 1")
            return self.emit(f"extractelement <2 x {kind}> {lanes}, i32 1")
        name = "fabs" if kind in FLOATS else self.pick("ctpop", "bitreverse")
        return self.emit(f"call {kind} @llvm.{name}({operand})")

    def store(self, _):
        kind = self.any_kind()
        value = self.typed(kind, 4)
        self.lines.append(f"store {value}, {self.place(2)}")

    def copy(self, _):
        length = self.pick(
            *range(34), 100, self.emit(f"and {self.typed('i32', 1)}, 63")
        )
        name = self.pick("memcpy", "memmove", "memset")
        source = f"ptr {'%scratch' if name == 'memcpy' else self.address(1)}"
        if name == "memset":
            source = self.pick("i8 0", self.typed("i8", 1))
        elif name == "memcpy":
            self.move("%scratch", self.address(1), 128)
        target = self.address(1)
        self.lines.append(
            f"call void @llvm.{name}(ptr {target}, {source}, i32 {length}, i1 0)"
        )

    def offset(self, pointer, offset):
        return self.emit(f"getelementptr i8, ptr {pointer}, i64 {offset}")

    def move(self, target, source, length):
        self.lines.append(
            f"call void @llvm.memcpy(ptr {target}, ptr {source}, i64 {length}, i1 0)"
        )

    def start(self, block):
        self.lines.append(f"{block}:")
        self.block = block

    def branch(self, depth):
        kind, join = self.any_kind(), self.fresh("join")
        incoming = [f"[{self.value(kind, 1)}, %{self.block}]"]
        arms = [self.fresh("arm") for _ in range(5 if self.is_mixed else 1)]
        if len(arms) > 1 and self.pick(0, 1):
            selector = self.emit(f"and {self.typed('i8', 2)}, 7")
            cases = " ".join(f"i8 {n}, label %{arm}" for n, arm in enumerate(arms))
            self.lines.append(f"switch i8 {selector}, label %{join} [{cases}]")
        else:
            arms = arms[:1]
            first, second = self.random.sample([*arms, join], 2)
            condition = self.typed("i1", 3)
            self.lines.append(f"br {condition}, label %{first}, label %{second}")
        for arm in arms:
            outer = list(self.known)
            self.start(arm)
            self.statement(depth - 1)
            incoming.append(f"[{self.value(kind, 1)}, %{self.block}]")
            self.lines.append(f"br label %{join}")
            self.known = outer
        self.start(join)
        self.known.append((kind, self.emit(f"phi {kind} {', '.join(incoming)}")))

    def statement(self, depth):
        self.pick(*[self.store] * 4, self.copy, *[self.branch] * 3 * (depth > 0))(depth)

    def write(self):
        self.lines += [
            f"%local = alloca [{2 * REACH} x i8]",
            "%scratch = alloca [16 x i64]",
            "%slot = alloca i64",
            f"%middle = getelementptr i8, ptr %memory, i64 {WINDOW // 2}",
            "store i64 77, ptr %slot",
        ]
        windows = [(whole, REACH + far - WINDOW // 2) for whole, far in self.objects]
        for whole, offset in windows:
            self.move(self.offset(whole, offset), "%memory", WINDOW)
        self.lines.append("store i64 78, ptr @word")
        for _ in range(5):
            self.statement(2)
        kind = self.pick(*INTEGERS[1:], *FLOATS)
        result = self.typed(kind, 3)
        for index, (whole, offset) in enumerate(windows):
            shown = self.offset("%memory", WINDOW * (index + 1))
            self.move(shown, self.offset(whole, offset), WINDOW)
        parameters = "".join(f", {kind} {name}" for kind, name in self.parameters)
        header = f"define {kind} @{self.name}(ptr %memory{parameters}) #0 {{\nentry:"
        return "\n".join([*self.helpers, header, *self.lines, f"ret {result}", "}"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=100)
    args = parser.parse_args()
    print(PRELUDE)
    for seed in range(args.seed, args.seed + args.count):
        print(Function(f"f{seed}", random.Random(seed)).write())


if __name__ == "__main__":
    main()
