"""The names that completion proposes in a project file. Attributes of configuration projects are omitted."""

KEYWORDS = """abstract aggregate all case end extends for is library limited null others package project renames type
    use when with""".split()
FUNCTIONS = """Alternative Default External External_As_List File_As_List Filter_Out Item_At Lower Match Remove_Prefix
    Remove_Suffix Split Upper""".split()

_TOOL_ATTRIBUTES = "Default_Switches Switches"
_ATTRIBUTES = {
    "": """Create_Missing_Dirs Excluded_Source_Dirs Excluded_Source_Files Excluded_Source_List_File Exec_Dir External
        Externally_Built Ignore_Source_Sub_Dirs Inherit_Source_Path Interfaces Languages Leading_Library_Options
        Library_ALI_Dir Library_Auto_Init Library_Dir Library_Encapsulated_Options Library_Interface Library_Kind
        Library_Name Library_Options Library_Rpath_Options Library_Src_Dir Library_Standalone Library_Symbol_File
        Library_Symbol_Policy Library_Version Main Object_Dir Project_Files Project_Path Required_Toolchain_Version
        Roots Runtime Source_Dirs Source_Files Source_List_File Target Warning_Message""",
    "Binder": _TOOL_ATTRIBUTES,
    "Builder": f"""{_TOOL_ATTRIBUTES} Executable Executable_Suffix Global_Compilation_Switches Global_Config_File
        Global_Configuration_Pragmas""",
    "Check": _TOOL_ATTRIBUTES,
    "Clean": """Artifacts_In_Exec_Dir Artifacts_In_Object_Dir Object_Artifact_Extensions Source_Artifact_Extensions
        Switches""",
    "Compiler": f"{_TOOL_ATTRIBUTES} Driver Local_Config_File Local_Configuration_Pragmas",
    "Install": """Active ALI_Subdir Artifacts Exec_Subdir Install_Name Install_Project Lib_Subdir Link_Lib_Subdir
        Mode Prefix Project_Subdir Required_Artifacts Side_Debug Sources_Subdir""",
    "Linker": f"{_TOOL_ATTRIBUTES} Leading_Switches Linker_Options Trailing_Switches",
    "Naming": """Body Body_Suffix Casing Dot_Replacement Implementation_Exceptions Separate_Suffix Spec Spec_Suffix
        Specification_Exceptions""",
}
PACKAGES = [name for name in _ATTRIBUTES if name]
READ_ONLY_ATTRIBUTES = ["Name", "Project_Dir"]


def get_attribute_names(package: str) -> list[str]:
    """Return the attributes of `package`, or those of a project for ""."""
    return _ATTRIBUTES.get(package.title(), _TOOL_ATTRIBUTES).split()
