"""One test function: its IR, and a model that gives inputs with the output they must
produce.
"""
import dataclasses
import re
from collections.abc import Callable

from .values import I8, Source, Type, Value

Trial = tuple[
    list[list[Value]], list[Value]
]  # The lanes of each operand, and of the result.
SLOT = 1024  # Bytes from one operand to the next.


@dataclasses.dataclass(frozen=True)
class Cell:
    operation: str
    shape: str
    operands: list[Type]
    result: Type
    # Reads values %a0... or their addresses %p0...; defines %r or writes to %out. PTR
    # and INDEX vary by target.
    body: str
    trial: Callable[[Source, int], Trial]

    @property
    def name(self) -> str:
        return f"{self.operation}.{self.shape}"

    def function(self) -> str:
        """An i1 lives in memory as a byte."""
        lines = []
        for index, kind in enumerate(self.operands):
            lines.append(f"%p{index} = getelementptr i8, PTR %in, INDEX {index * SLOT}")
            if kind.bits == 1:
                lines.append(
                    f"%b{index} = load {I8.x(kind.lanes)}, PTR %p{index}, align 16"
                )
                lines.append(
                    f"%a{index} = trunc {I8.x(kind.lanes)} %b{index} to {kind}"
                )
            elif f"%a{index}" in self.body:
                lines.append(f"%a{index} = load {kind}, PTR %p{index}, align 16")
        lines.append(self.body)
        if self.result.bits == 1:
            byte = I8.x(self.result.lanes)
            lines += [
                f"%z = zext {self.result} %r to {byte}",
                f"store {byte} %z, PTR %out, align 16",
            ]
        elif re.search(r"%r\b", self.body):
            lines.append(f"store {self.result} %r, PTR %out, align 16")
        return "\n".join(
            [
                f"define void @{self.name}(PTR %in, PTR %out) nounwind {{",
                *lines,
                "ret void",
                "}",
                "",
            ]
        )


def call(
    intrinsic: str, result: Type, operands: list[Type], extra: str = "", flags: str = ""
) -> str:
    arguments = ", ".join(f"{kind} %a{index}" for index, kind in enumerate(operands))
    return f"%r = call {flags} {result} @llvm.{intrinsic}({arguments}{extra})"


def lanewise(
    operation: str,
    operands: list[Type],
    result: Type,
    body: str,
    model: Callable[..., Value],
) -> Cell:
    """The model gives a lane's exact result, or None for poison, and then that lane's
    inputs are drawn again.
    """

    def lane(source: Source) -> list[Value]:
        while True:
            inputs = [source.value(kind) for kind in operands]
            if len(inputs) > 1 and source.random() < 0.1:
                inputs[1] = inputs[0]
            if source.usable(result, output := result.round(model(*inputs))):
                return [*inputs, output]

    def trial(source: Source, _: int) -> Trial:
        *inputs, output = map(
            list, zip(*(lane(source) for _ in range(result.lanes or 1)))
        )
        return inputs, output

    shape = operands[0].tag + f".{result.element}" * (result.tag != operands[0].tag)
    return Cell(operation, shape, operands, result, body, trial)
