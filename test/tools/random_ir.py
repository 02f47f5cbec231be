"""Random functions: a few operations between loads or arguments and a result."""

import dataclasses

FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "fp128": 128}
INTEGER_BITS = (
    1,
    8,
    8,
    16,
    16,
    32,
    32,
    64,
    64,
    128,
    2,
    4,
    7,
    12,
    24,
    33,
    48,
    65,
    96,
    256,
)
LANES = (0, 0, 0, 0, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 8, 9, 12, 16, 17, 33)

INSTRUCTIONS = "add sub mul and or xor shl lshr ashr udiv sdiv urem srem".split()
INTRINSICS = {
    1: "ctpop bitreverse bswap ctlz cttz abs".split(),
    2: "smin smax umin umax".split()
    + [f"{sign}{name}.sat" for sign in "su" for name in ("add", "sub", "shl")],
    3: "fshl fshr".split(),
}
FLOAT_INTRINSICS = {
    1: "fabs canonicalize floor ceil trunc rint nearbyint round roundeven sqrt".split(),
    2: "copysign minnum maxnum minimum maximum minimumnum maximumnum".split(),
    3: ["fma"],
}
INTEGER_PREDICATES = "eq ne ult ule ugt uge slt sle sgt sge".split()
FLOAT_PREDICATES = "oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno".split()


@dataclasses.dataclass(frozen=True)
class Type:
    element: str
    lanes: int  # 0 for a scalar

    def __str__(self):
        return f"<{self.lanes} x {self.element}>" if self.lanes else self.element

    @property
    def is_float(self):
        return self.element in FLOAT_BITS

    @property
    def is_integer(self):
        return self.element[0] == "i"

    @property
    def bits(self):
        return (
            int(self.element[1:])
            if self.is_integer
            else FLOAT_BITS.get(self.element, 64)
        )

    def of(self, element):
        return Type(element, self.lanes)


class Builder:
    """Each operation takes a type, and returns its result's or None if it cannot."""

    def __init__(self, random, is_gpu):
        self.random = random
        self.pointer = "ptr addrspace(1)" if is_gpu else "ptr"
        self.floats = [name for name in FLOAT_BITS if name != "fp128" or not is_gpu]
        self.lines, self.arguments, self.summary = [], [], []
        self.count = 0
        self.block = "entry"
        self.last = None

    def pick(self, *choices):
        return self.random.choice(choices)

    def integer(self):
        return f"i{self.pick(*INTEGER_BITS)}"

    def any_type(self):
        element = self.pick(
            *[self.integer()] * 6, *[self.pick(*self.floats)] * 4, "ptr"
        )
        lanes = self.pick(*LANES)
        return Type(element, min(lanes, 3) if Type(element, 0).bits > 64 else lanes)

    def emit(self, text):
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        return f"%v{self.count}"

    def constant(self, kind):
        def lane():
            number = self.pick(0, 1, -1, 2, 3, 10, self.random.getrandbits(kind.bits))
            return f"{number % 9}.0" if kind.is_float else str(number % 2**kind.bits)

        if not kind.lanes:
            return lane()
        lanes = (
            [lane()] * kind.lanes
            if self.pick(0, 1)
            else [lane() for _ in range(kind.lanes)]
        )
        return "<" + ", ".join(f"{kind.element} {value}" for value in lanes) + ">"

    def value(self, kind):
        if self.last and self.last[0] == kind:
            value, self.last = self.last[1], None
            return value
        source = self.pick(*["load"] * 6, "argument", "argument", "constant")
        if source == "constant" and kind.element not in ("ptr", "fp128"):
            return self.constant(kind)
        if source == "argument":
            self.arguments.append(f"{kind} %a{len(self.arguments)}")
            return self.arguments[-1].split()[-1]
        address = self.emit(
            f"getelementptr i8, {self.pointer} %in, i32 {self.count * 512}"
        )
        return self.emit(
            f"load {kind}, {self.pointer} {address}, align {self.pick(1, 4, 8, 16, 16)}"
        )

    def typed(self, *kinds):
        return ", ".join(f"{kind} {self.value(kind)}" for kind in kinds)

    def result(self, name, kind, text):
        self.summary.append(f"{name} {kind}")
        self.last = kind, self.emit(text)
        return kind

    def call(self, name, kind, operands):
        return self.result(name, kind, f"call {kind} @llvm.{name}({operands})")

    def arithmetic(self, kind):
        if kind.element == "ptr":
            offsets = self.typed(kind, kind.of(self.pick("i16", "i32", "i64")))
            return self.result("gep", kind, f"getelementptr i16, {offsets}")
        names = "fadd fsub fmul fdiv fneg".split() if kind.is_float else INSTRUCTIONS
        name, left = self.pick(*names), self.typed(kind)
        if name == "fneg":
            return self.result(name, kind, f"fneg {left}")
        right = self.value(kind)
        if name[1:] in ("div", "rem") and kind.is_integer:
            if kind.bits > 64:
                return None
            right = self.emit(
                f"or {kind} {right}, "
                + (f"splat ({kind.element} 1)" if kind.lanes else "1")
            )
        return self.result(name, kind, f"{name} {left}, {right}")

    def intrinsic(self, kind):
        table = FLOAT_INTRINSICS if kind.is_float else INTRINSICS
        arity, name = self.pick(*((n, name) for n in table for name in table[n]))
        if kind.element == "ptr" or (name == "bswap" and kind.bits % 16):
            return None
        flag = f", i1 {self.pick(0, 1)}" * (name in ("ctlz", "cttz", "abs"))
        return self.call(name, kind, self.typed(*[kind] * arity) + flag)

    def fixed_point(self, kind):
        if not kind.is_integer or not 1 < kind.bits <= 32:
            return None
        name = (
            self.pick("s", "u")
            + self.pick("mul.fix", "div.fix")
            + self.pick("", ".sat")
        )
        scale = self.random.randrange(kind.bits)
        return self.call(name, kind, f"{self.typed(kind, kind)}, i32 {scale}")

    def two_results(self, kind):
        if kind.is_integer:
            name = (
                self.pick("s", "u") + self.pick("add", "sub", "mul") + ".with.overflow"
            )
            kinds, operands = (kind, kind.of("i1")), self.typed(kind, kind)
        elif kind.is_float:
            name = self.pick("frexp", "modf")
            kinds = kind, kind.of("i32") if name == "frexp" else kind
            operands = self.typed(kind)
        else:
            return None
        pair, index = "{%s, %s}" % kinds, self.pick(0, 1)
        both = self.emit(f"call {pair} @llvm.{name}({operands})")
        return self.result(name, kinds[index], f"extractvalue {pair} {both}, {index}")

    def compare(self, kind):
        if kind.is_integer and not self.pick(0, 1, 1, 1):
            result = kind.of(self.pick("i2", "i8", "i32"))
            return self.call(self.pick("scmp", "ucmp"), result, self.typed(kind, kind))
        if kind.is_float and not self.pick(0, 1, 1, 1):
            classes = f"{self.typed(kind)}, i32 {self.random.randrange(1024)}"
            return self.call("is.fpclass", kind.of("i1"), classes)
        predicates = FLOAT_PREDICATES if kind.is_float else INTEGER_PREDICATES
        name = f"{'fcmp' if kind.is_float else 'icmp'} {self.pick(*predicates)}"
        return self.result(
            name, kind.of("i1"), f"{name} {self.typed(kind)}, {self.value(kind)}"
        )

    def select(self, kind):
        if kind.element == "i1" and self.pick(0, 1):
            condition, kind = kind, kind.of(self.any_type().element)
        else:
            condition = Type("i1", self.pick(0, kind.lanes))
        return self.result(
            "select", kind, f"select {self.typed(condition, kind, kind)}"
        )

    def convert(self, kind):
        new = kind.of(self.any_type().element)
        if new.bits > 64 and new.lanes > 5:
            return None
        if "ptr" in (kind.element, new.element):
            name = (
                "ptrtoint"
                if new.is_integer
                else "inttoptr"
                if kind.is_integer
                else None
            )
        elif kind.is_float != new.is_float:
            sign = self.pick("s", "u")
            name = f"fpto{sign}i" if kind.is_float else f"{sign}itofp"
            if kind.is_float and new.bits <= 128 and self.pick(0, 1):
                return self.call(name + ".sat", new, self.typed(kind))
        elif kind.bits == new.bits:
            name = None
        elif kind.is_float:
            name = "fpext" if kind.bits < new.bits else "fptrunc"
        else:
            name = self.pick("zext", "sext") if kind.bits < new.bits else "trunc"
        return name and self.result(name, new, f"{name} {self.typed(kind)} to {new}")

    def bitcast(self, kind):
        size = kind.bits * max(kind.lanes, 1)
        widths = [bits for bits in (*INTEGER_BITS, size) if size % bits == 0]
        bits = self.pick(*widths)
        if kind.element == "ptr" or size // bits > 64 or bits > 256:
            return None
        new = Type(f"i{bits}", size // bits if bits < size else self.pick(0, 0, 1))
        return self.result("bitcast", new, f"bitcast {self.typed(kind)} to {new}")

    def move_lanes(self, kind):
        if not kind.lanes:
            return None
        name = self.pick("extractelement", "insertelement", "shufflevector", "reverse")
        element = Type(kind.element, 0)
        if name == "reverse":
            return self.call("vector.reverse", kind, self.typed(kind))
        if name == "shufflevector":
            new = Type(kind.element, self.pick(kind.lanes, 1, 2, 3, 4, 8, 11))
            lanes = ["poison", *range(2 * kind.lanes)]
            mask = ", ".join(f"i32 {self.pick(*lanes)}" for _ in range(new.lanes))
            operands = f"{self.typed(kind, kind)}, {new.of('i32')} <{mask}>"
            return self.result(name, new, f"{name} {operands}")
        inserts = name == "insertelement"
        operands = self.typed(kind, element) if inserts else self.typed(kind)
        index = self.pick(self.random.randrange(kind.lanes), self.value(Type("i32", 0)))
        return self.result(
            name, kind if inserts else element, f"{name} {operands}, i32 {index}"
        )

    def reduce(self, kind):
        if not kind.lanes or kind.element == "ptr":
            return None
        floats, integers = (
            "fadd fmul fmin fmax fminimum fmaximum",
            "add mul and or xor smin smax umin umax",
        )
        name = self.pick(*(floats if kind.is_float else integers).split())
        element = Type(kind.element, 0)
        operands = [element, kind] if name in ("fadd", "fmul") else [kind]
        return self.call(f"vector.reduce.{name}", element, self.typed(*operands))

    def phi(self, kind):
        first, condition = self.value(kind), self.typed(Type("i1", 0))
        before, other, self.block = self.block, f"else{self.count}", f"join{self.count}"
        self.lines += [
            f"br {condition}, label %{other}, label %{self.block}",
            f"{other}:",
        ]
        second = self.emit(f"freeze {self.typed(kind)}")
        self.lines += [f"br label %{self.block}", f"{self.block}:"]
        return self.result(
            "phi", kind, f"phi {kind} [{first}, %{before}], [{second}, %{other}]"
        )


OPERATIONS = [
    *[Builder.arithmetic, Builder.intrinsic, Builder.convert] * 3,
    *[Builder.move_lanes, Builder.compare] * 2,
    Builder.fixed_point,
    Builder.two_results,
    Builder.select,
    Builder.bitcast,
    Builder.reduce,
    Builder.phi,
]


def make_function(name, random, is_gpu):
    """Return the IR of a function, after a comment that sums it up."""
    builder = Builder(random, is_gpu)
    kind = builder.any_type()
    builder.summary.append(str(kind))
    for _ in range(builder.pick(1, 1, 2, 3)):
        while not (new := builder.pick(*OPERATIONS)(builder, kind)):
            pass
        kind = new

    value, returned = builder.typed(kind), "void"
    if builder.pick(0, 0, 1):
        returned = kind
    else:
        builder.lines.append(
            f"store {value}, {builder.pointer} %out, align {builder.pick(1, 4, 16)}"
        )
    parameters = ", ".join(
        [f"{builder.pointer} %{name}" for name in ("in", "out")] + builder.arguments
    )
    return "\n".join(
        [
            f"; {', '.join(builder.summary)}",
            f"define {returned} @{name}({parameters}) {{",
            "entry:",
            *builder.lines,
            f"ret {'void' if returned == 'void' else value}",
            "}\n",
        ]
    )
