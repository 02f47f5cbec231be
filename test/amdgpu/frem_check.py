#!/usr/bin/env python3
"""Check the gfx900 code for frem on half against fmod.

Reads llc's assembly for frem.ll, transcribes it to C instruction by instruction
and runs that on pairs of halves, with v_rcp_f32 exact and off by an ulp each way.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# What each instruction computes from its sources: as floats a, b, c or as bits
# A, B, C.
INSTRUCTIONS = {
    "v_mov_b32": "A",
    "s_mov_b32": "A",
    "s_movk_i32": "A",
    "v_bfi_b32": "(A & B) | (~A & C)",
    "v_cndmask_b32": "C ? B : A",
    "v_cmp_lt_f32": "a < b",
    "v_cmp_gt_f32": "a > b",
    "v_cvt_f32_f16": "bits(from_half(A))",
    "v_cvt_f16_f32": "to_half(a)",
    "v_rcp_f32": "bits(1 / a) + (isnormal(1 / a) ? error : 0)",
    "v_add_f32": "bits(a + b)",
    "v_mul_f32": "bits(a * b)",
    "v_fma_f32": "bits(fmaf(a, b, c))",
    "v_rndne_f32": "bits(rintf(a))",
}
IGNORED = ("s_waitcnt", "s_setpc_b64")


def register(name):
    return re.sub(r"\W", "_", name)


def source(text, sign_bit):
    """The bits of an operand, with its modifiers applied."""
    if text.startswith("-") and not text[1].isdigit():
        return f"({source(text[1:], sign_bit)} ^ {sign_bit})"
    if text.startswith("|"):
        return f"({source(text[1:-1], sign_bit)} & ~{sign_bit})"
    if re.fullmatch(r"0x\w+|\d+", text):
        return f"{text}u"
    if not re.fullmatch(r"[sv]\d+|vcc|s\[\d+:\d+\]", text):
        sys.exit(f"error: unknown operand {text}")
    return register(text)


def transcribe(assembly):
    statements, registers = [], set()
    for name, rest in re.findall(r"(?m)^\t([sv]_\w+?)(?:_e32|_e64)? (.*)", assembly):
        if name in IGNORED:
            continue
        if name not in INSTRUCTIONS:
            sys.exit(f"error: unknown instruction {name}")
        result, *sources = rest.split(", ")
        sign_bit = "0x8000u" if name == "v_cvt_f32_f16" else "0x80000000u"
        values = "".join(
            f"uint32_t {upper} = {source(text, sign_bit)}; "
            f"float {upper.lower()} = number({upper}); "
            for upper, text in zip("ABC", sources)
        )
        registers.add(register(result))
        statements.append(f"{{ {values}{register(result)} = {INSTRUCTIONS[name]}; }}")
    if not statements:
        sys.exit("error: no instructions")
    others = ", ".join(sorted(registers - {"v0", "v1"}))
    return "\n".join([f"uint32_t {others};", *statements, "return v0;"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--step",
        type=int,
        default=1,
        help="try one divisor in this many, and the special ones (1: all 2^32 pairs)",
    )
    args = parser.parse_args()
    harness = Path(__file__).resolve().parent / "Inputs" / "frem_harness.c"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "emitted.inc").write_text(transcribe(sys.stdin.read()))
        program = Path(folder, "check")
        flags = ["-O2", "-march=native", "-ffp-contract=off", f"-I{folder}"]
        subprocess.run(["clang-22", *flags, harness, "-lm", "-o", program], check=True)
        return subprocess.run([program, str(args.step)]).returncode


if __name__ == "__main__":
    sys.exit(main())
