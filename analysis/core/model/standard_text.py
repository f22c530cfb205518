"""Generates the source text of package Standard (RM A.1) for a target, with GNAT's additions."""

_CONTROL_CHARACTERS = (
    "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US"
)
_PUNCTUATION = (
    'Exclam! Quotation" Sharp# Dollar$ Percent% Ampersand& Colon: Semicolon; Query? At_Sign@ L_Bracket[ Back_Slash\\ '
    "R_Bracket] Circumflex^ Underline_ Grave` L_Brace{ Bar| R_Brace} Tilde~"
)
# The type name, the `gcc -gnatet` target parameter that specifies its size, and that size on x86-64.
_INTEGER_TYPES = (
    ("Short_Short_Integer", "Char_Size", 8),
    ("Short_Integer", "Short_Size", 16),
    ("Integer", "Int_Size", 32),
    ("Long_Integer", "Long_Size", 64),
    ("Long_Long_Integer", "Long_Long_Size", 64),
    ("Long_Long_Long_Integer", "Long_Long_Long_Size", 128),
)
_FLOAT_TYPES = (
    ("Short_Float", 6, "16#0.FFFF_FF#E+32", "Float_Size", 32),
    ("Float", 6, "16#0.FFFF_FF#E+32", "Float_Size", 32),
    ("Long_Float", 15, "16#0.FFFF_FFFF_FFFF_F8#E+256", "Double_Size", 64),
    ("Long_Long_Float", 18, "16#0.FFFF_FFFF_FFFF_FFFF#E+4096", "Long_Double_Size", 128),
)
# The values of attributes such as Standard'Address_Size, declared as named numbers in the private part.
_ATTRIBUTES = (
    ("Address_Size", "Pointer_Size", 64),
    ("Storage_Unit", "Bits_Per_Unit", 8),
    ("Word_Size", "Bits_Per_Word", 64),
    ("Maximum_Alignment", "Maximum_Alignment", 16),
    ("System_Allocator_Alignment", "System_Allocator_Alignment", 16),
    ("Max_Integer_Size", "Long_Long_Long_Size", 128),
    ("Wchar_T_Size", "Wchar_T_Size", 32),
)


def generate_standard_text(target: dict[str, int]) -> str:
    lines = ["type Boolean is (False, True);"]
    for name, parameter, default in _INTEGER_TYPES:
        size = target.get(parameter, default)
        lines.append(f"type {name} is range -(2 ** {size - 1}) .. +(2 ** {size - 1} - 1) with Size => {size};")
    lines.append("subtype Natural is Integer range 0 .. Integer'Last;")
    lines.append("subtype Positive is Integer range 1 .. Integer'Last;")
    for name, digits, last, parameter, default in _FLOAT_TYPES:
        lines.append(
            f"type {name} is digits {digits} range -{last} .. {last} with Size => {target.get(parameter, default)};"
        )
    # The character types include every code point below 2**Size; ('A') is a placeholder for their literals.
    for prefix, size in (("", 8), ("Wide_", 16), ("Wide_Wide_", 32)):
        lines.append(f"type {prefix}Character is ('A') with Size => {size};")
        lines.append(f"type {prefix}String is array (Positive range <>) of {prefix}Character;")
        lines.append(f"pragma Pack ({prefix}String);")
    lines.append(
        "type Duration is delta 0.000000001 range -((2 ** 63) * 0.000000001) .. +((2 ** 63 - 1) * 0.000000001)"
        " with Small => 0.000000001, Size => 64;"
    )
    lines += [f"{name}_Error : exception;" for name in ("Constraint", "Program", "Storage", "Tasking")]
    lines.append("Numeric_Error : exception renames Constraint_Error;")
    characters = {name: f"Character'Val ({code})" for code, name in enumerate(_CONTROL_CHARACTERS.split())}
    characters["DEL"] = "Character'Val (127)"
    characters |= {entry[:-1]: f"'{entry[-1]}'" for entry in _PUNCTUATION.split()}
    characters |= {f"LC_{letter.upper()}": f"'{letter}'" for letter in "abcdefghijklmnopqrstuvwxyz"}
    lines.append("package ASCII is")
    lines += [f"   {name} : constant Character := {value};" for name, value in characters.items()]
    lines.append("end ASCII;")

    # These are never visible. They give the universal and root types a declaration that properties can return.
    private_lines = [
        "type universal_integer is range -1 .. 1;",
        "type universal_real is digits 18;",
        "type root_integer is range -1 .. 1;",
        "type root_real is digits 18;",
        "type universal_fixed is delta 1.0 range -1.0 .. 1.0;",
        "type universal_access is access all Boolean;",
        *(f"{name} : constant := {target.get(parameter, default)};" for name, parameter, default in _ATTRIBUTES),
    ]
    visible, private = ("".join(f"   {line}\n" for line in part) for part in (lines, private_lines))
    return f"package Standard is\n   pragma Pure (Standard);\n{visible}private\n{private}end Standard;\n"
