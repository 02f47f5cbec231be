"""Print a function that returns 0 if it gets the right arguments, or its caller."""

import sys

KINDS = ["i8", "i32", "i64", "i128", "i16"] * 100
VALUES = [f"{kind} {index % 127}" for index, kind in enumerate(KINDS)]

if sys.argv[1] == "caller":
    print(f"declare i32 @callee({', '.join(KINDS)})\ndefine i32 @main() {{")
    print(f"%status = call i32 @callee({', '.join(VALUES)})")
else:
    parameters = ", ".join(f"{kind} %a{index}" for index, kind in enumerate(KINDS))
    print(f"define i32 @callee({parameters}) {{\n%bad0 = or i1 0, 0")
    for index, value in enumerate(VALUES):
        print(f"%differs{index} = icmp ne {value}, %a{index}")
        print(f"%bad{index + 1} = or i1 %bad{index}, %differs{index}")
    print(f"%status = zext i1 %bad{len(VALUES)} to i32")
print("ret i32 %status\n}")
