"""The build profile of a crate, and the compiler switches that Alire derives from it."""

from adalyze.providers.alire.crate import Crate, evaluate_host_cases, merge_tables

PROFILES = ("release", "validation", "development")
_SECTIONS = " -ffunction-sections -fdata-sections"
_WARNINGS = "-gnatwa -gnatw.X -gnatVa"
_STYLE_CHECKS = " ".join(f"-gnaty{check}" for check in "3 a A B b c -d e f h i I k l m n O p r S t u x".split())

#: By category: the default setting of each of PROFILES, and the switches of each setting that has any.
_CATEGORIES = {
    "optimization": (
        ("performance", "performance", "debug"),
        {"performance": "-O3 -gnatn" + _SECTIONS, "size": "-Os -gnatn" + _SECTIONS, "debug": "-Og" + _SECTIONS},
    ),
    "debug_info": (("no", "yes", "yes"), {"yes": "-g"}),
    "runtime_checks": (
        ("default", "everything", "default"),
        {"none": "-gnatp", "overflow": "-gnatp -gnato", "everything": "-gnato"},
    ),
    "compile_checks": (("none", "errors", "warnings"), {"warnings": _WARNINGS, "errors": _WARNINGS + " -gnatwe"}),
    "contracts": (("no", "yes", "no"), {"yes": "-gnata"}),
    "style_checks": (("no", "no", "no"), {"yes": _STYLE_CHECKS}),
    "ada_version": (
        ("compiler_default",) * 3,
        {f"ada{year}": f"-gnat{year}" for year in ("83", "95", "05", "12", "2022")} | {"gnat_extensions": "-gnatX"},
    ),
    "source_encoding": (("utf_8",) * 3, {"utf_8": "-gnatW8"}),
}


def get_build_profile(crate: Crate, root: Crate) -> str:
    """Return the profile that the `build-profiles` of `root` give `crate`, or else Alire's default."""
    profiles = {name.lower(): str(profile).lower() for name, profile in root.get_table("build-profiles").items()}
    profile = profiles.get(crate.name, profiles.get("*"))
    return profile if profile in PROFILES else "development" if crate is root else "release"


def compute_switches(crate: Crate, profile: str) -> list[str]:
    """Return the value of Ada_Compiler_Switches for `crate` in `profile`, with its `build-switches` applied."""
    tables = {name.lower(): table for name, table in crate.get_table("build-switches").items()}
    overrides = {
        category.lower(): setting
        for key in ("*", profile)
        for category, setting in merge_tables(tables.get(key)).items()
    }
    switches: list[str] = []
    for category, (defaults, switches_by_setting) in _CATEGORIES.items():
        setting = overrides.get(category, defaults[PROFILES.index(profile)])
        if isinstance(setting, str):
            switches += switches_by_setting.get(setting.lower(), "").split()
        else:
            switches += (switch for switch in evaluate_host_cases(setting) if isinstance(switch, str))
    return switches
