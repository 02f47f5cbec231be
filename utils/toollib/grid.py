"""One small function for each operation and type."""

from .compare import CompileError, Function, compare

INTEGERS = ["i8", "i32", "i64", "i128", "<16 x i8>", "<4 x i32>", "<3 x i32>"]
FLOATS = ["half", "bfloat", "float", "double", "<8 x half>", "<4 x float>"]
TYPES = INTEGERS + FLOATS


def list_operations(kind: str) -> dict[str, tuple[str, str]]:
    """Map each operation that `kind` has to its result's type and its IR."""
    lane = kind.strip(">").split()[-1]
    if kind in INTEGERS:
        plain = "add mul sdiv urem and shl ashr"
        unary, binary, reductions = "ctpop bitreverse", "smin uadd.sat", "add umax"
    else:
        plain = "fadd fmul fdiv frem"
        unary, binary = "sqrt fabs floor canonicalize", "minnum maximum copysign"
        reductions = "fmax"

    operations = {name: (kind, f"{name} {kind} %a, %b") for name in plain.split()}
    for name in unary.split():
        operations[name] = kind, f"call {kind} @llvm.{name}({kind} %a)"
    for name in binary.split():
        operations[name] = kind, f"call {kind} @llvm.{name}({kind} %a, {kind} %b)"
    for name in reductions.split() if lane != kind else []:
        call = f"call {lane} @llvm.vector.reduce.{name}({kind} %a)"
        operations[f"reduce.{name}"] = lane, call
    return operations


def compile_column(command: list[str], kind: str) -> dict[str, Function | str]:
    """Return each operation's comparison, or the error that llc gave for it."""
    sources = {
        name: f"define {result} @op.{name}({kind} %a, {kind} %b) nounwind {{\n"
        f"  %r = {instruction}\n  ret {result} %r\n}}\n"
        for name, (result, instruction) in list_operations(kind).items()
    }

    def attempt(names: list[str]) -> dict[str, Function | str]:
        try:
            functions = compare(command, "".join(sources[name] for name in names))
            return {each.name.removeprefix("op."): each for each in functions}
        except CompileError as error:
            if len(names) == 1:
                return {names[0]: str(error)}
            middle = len(names) // 2
            return attempt(names[:middle]) | attempt(names[middle:])

    return attempt(list(sources))
